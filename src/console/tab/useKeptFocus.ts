import * as React from 'react';

const canTakeFocus = (target: EventTarget): target is HTMLElement =>
  target instanceof HTMLElement && target.isConnected && !target.matches(':disabled');

/**
 * When the control that has the focus is removed, moved or disabled, the browser drops the focus to the body, and the
 * next Tab starts from the console's masthead. Within this element, the nearest part that is left takes it instead.
 */
export function useKeptFocus(): React.RefObject<HTMLDivElement> {
  const root = React.useRef<HTMLDivElement>(null);
  React.useEffect(() => {
    const element = root.current;
    if (!element) return undefined;
    // The control and its ancestors, which it no longer knows once it is removed.
    let path: EventTarget[] = [];
    const remember = (event: Event): void => {
      path = event.composedPath();
    };
    const loses = ({ type, target, removedNodes }: MutationRecord): boolean =>
      (type === 'attributes' ? [target] : [...removedNodes]).some((node) => path.includes(node));
    const observer = new MutationObserver((records) => {
      const isDropped = document.activeElement?.matches('body, :disabled') && records.some(loses);
      const heir = isDropped && path.find(canTakeFocus);
      if (!heir) return;
      if (heir.tabIndex < 0) heir.tabIndex = -1;
      heir.focus({ preventScroll: true });
    });
    observer.observe(element, { subtree: true, childList: true, attributeFilter: ['disabled'] });
    element.addEventListener('focusin', remember);
    return () => {
      observer.disconnect();
      element.removeEventListener('focusin', remember);
    };
  }, []);
  return root;
}
