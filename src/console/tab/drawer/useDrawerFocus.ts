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
    // On the document, since the focus leaves the drawer when the control that had it is removed.
    const onKeyDown = ({ key, target }: KeyboardEvent): void => {
      const isForOther = target instanceof Element && target.closest('[role="menu"], [aria-modal="true"]');
      if (key === 'Escape' && !isForOther) close();
    };
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [close]);

  return panel;
}
