import * as React from 'react';

/** Moves the focus into the drawer for each subject, closes on Escape, and gives the focus back afterwards. */
export function useDrawerFocus(subject: string, close: () => void): React.RefObject<HTMLDivElement> {
  const panel = React.useRef<HTMLDivElement>(null);
  const opener = React.useRef<HTMLElement>();

  React.useEffect(() => {
    const active = document.activeElement;
    if (active instanceof HTMLElement && !panel.current?.contains(active)) opener.current = active;
    panel.current?.focus({ preventScroll: true });
  }, [subject]);

  React.useEffect(() => () => opener.current?.focus({ preventScroll: true }), []);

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
