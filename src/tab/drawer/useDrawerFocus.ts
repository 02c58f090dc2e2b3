import * as React from 'react';

/** Moves the focus into the drawer for each subject, closes on Escape, and gives the focus back afterwards. */
export function useDrawerFocus(subject: string, close: () => void): React.RefObject<HTMLDivElement> {
  const panel = React.useRef<HTMLDivElement>(null);
  const opener = React.useRef<HTMLElement>();

  React.useEffect(() => {
    const active = document.activeElement;
    const isOutside = active !== document.body && !panel.current?.contains(active);
    if (active instanceof HTMLElement && isOutside) opener.current = active;
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollTo({ top: 0 });
  }, [subject]);

  React.useEffect(() => {
    const page = panel.current?.parentElement;
    // A drawer opened by its URL has no opener, and a row may have moved to another page meanwhile.
    return () => (opener.current?.isConnected ? opener.current : page)?.focus({ preventScroll: true });
  }, []);

  React.useEffect(() => {
    const element = panel.current;
    const onKeyDown = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape') close();
    };
    element?.addEventListener('keydown', onKeyDown);
    return () => element?.removeEventListener('keydown', onKeyDown);
  }, [close]);

  return panel;
}
