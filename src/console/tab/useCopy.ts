import * as React from 'react';

const FEEDBACK_MS = 3000;

export function download(text: string, type: string, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), FEEDBACK_MS);
}

/** Copies Markdown to the clipboard, and says so for a moment. */
export function useCopy(): [isCopied: boolean, copy: (markdown: string, fileName: string) => Promise<void>] {
  const [isCopied, setCopied] = React.useState(false);
  React.useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), FEEDBACK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(markdown: string, fileName: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(markdown);
      setCopied(true);
    } catch {
      // The browser may withhold the clipboard; the text is still wanted.
      download(markdown, 'text/markdown', fileName);
    }
  }
  return [isCopied, copy];
}
