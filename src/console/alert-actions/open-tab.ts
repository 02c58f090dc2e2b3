import * as React from 'react';
import { useNavigate } from 'react-router-dom-v5-compat';
import { TAB_PATH } from '../../shared/tab-path';

interface RedirectProps {
  to: string;
  /** Up to console 4.21. */
  closeModal?: () => void;
  closeOverlay?: () => void;
}

function Redirect({ to, closeModal, closeOverlay }: RedirectProps): null {
  const navigate = useNavigate();
  const close = closeOverlay ?? closeModal;
  // `navigate` changes with the location, and that must not redirect a second time.
  const hasRun = React.useRef(false);
  React.useEffect(() => {
    if (hasRun.current) return;
    hasRun.current = true;
    navigate(to);
    close?.();
  }, [navigate, to, close]);
  return null;
}

/** Opens the tab, on the alert's node if it has one. An action gets no router, but a component that it launches does. */
export default function openTab(
  { labels }: { labels: Partial<Record<string, string>> },
  launch: (component: React.FC<RedirectProps>, props: RedirectProps) => void,
): void {
  const node = labels.exported_node ?? labels.node;
  launch(Redirect, { to: node ? `${TAB_PATH}?${new URLSearchParams({ node }).toString()}` : TAB_PATH });
}
