import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { useTranslate } from '../useTranslate';
import { isRunning, type LastState, nextAnnouncement } from './announcements';
import { notify } from './notifications';
import { browserTabState } from './tab-state';

/** Returns the function that restores the console's own title. */
function prefixTitle(label: string): () => void {
  let own = '';
  let shown: string | undefined;
  // The console writes its title again whenever it renders one.
  const observer = new MutationObserver(apply);
  function apply(): void {
    if (document.title === shown) return;
    own = document.title;
    document.title = `${label} · ${own}`;
    shown = document.title;
  }
  apply();
  observer.observe(document.head, { subtree: true, childList: true, characterData: true });
  return () => {
    observer.disconnect();
    if (document.title === shown) document.title = own;
  };
}

/** Returns the function that restores the console's own icon. */
function replaceIcon(href: string): () => void {
  const links = Array.from(document.querySelectorAll<HTMLLinkElement>('link[rel~="icon"]'), (link) => ({
    link,
    own: link.getAttribute('href') ?? '',
  }));
  for (const { link } of links) link.href = href;
  return () => {
    for (const { link, own } of links) if (link.href === href) link.href = own;
  };
}

// Outside React, since consoles up to 4.21 mount the tab anew after an outage.
let last: LastState | undefined;

/** Tells an admin who is looking elsewhere: by the browser tab's title and icon and, if asked for, by notifications. */
export function useBrowserTab(assessment: Assessment | undefined, isOutdated: boolean): void {
  const t = useTranslate();
  const [wasRunning, setWasRunning] = React.useState(isRunning(last));

  React.useEffect(() => {
    if (!assessment || isOutdated) return;
    const next = nextAnnouncement(last, assessment, t);
    last = next.last;
    if (last?.stage !== 'none') setWasRunning(isRunning(last));
    if (next.announcement) notify(next.announcement);
  }, [assessment, isOutdated, t]);

  // Evidence arrives within moments, and the title should not flicker meanwhile.
  const settled = React.useRef<Assessment>();
  if (!assessment?.isReading) settled.current = assessment;
  const { label, icon } = browserTabState(settled.current, { isOutdated, wasRunning }, t) ?? {};
  React.useEffect(() => (label ? prefixTitle(label) : undefined), [label]);
  React.useEffect(() => (icon ? replaceIcon(icon) : undefined), [icon]);
}
