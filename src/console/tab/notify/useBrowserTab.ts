import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { Translate } from '../../../shared/text';
import { percentText } from '../../../shared/text';
import { useTranslate } from '../useTranslate';

/** What the browser's tab shows of the update. */
interface TabState {
  label: string;
  /** A data URL. */
  icon: string;
}

// An icon is outside the page, where PatternFly's tokens do not reach.
const COLORS = { blue: '#0066cc', green: '#3d7317', grey: '#707070', red: '#b1380b', yellow: '#ffcc17' };

const svg = (content: string): string =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="none" stroke-width="2">${content}</svg>`)}`;

const disc = (color: string, mark: string, markColor = '#fff'): string =>
  svg(`<circle cx="8" cy="8" r="8" fill="${color}"/><path d="${mark}" stroke="${markColor}"/>`);

const ring = (percent: number): string =>
  svg(
    `<g stroke-width="4"><circle cx="8" cy="8" r="6" stroke="#c7c7c7"/><circle cx="8" cy="8" r="6" stroke="${COLORS.blue}" pathLength="100" stroke-dasharray="${percent} 100" transform="rotate(-90 8 8)"/></g>`,
  );

const EXCLAMATION = 'M8 3v6M8 11v2';
const UNKNOWN = disc(COLORS.grey, 'M4 8h8');

const outdatedState = (t: Translate): TabState => ({ label: t('Out of date'), icon: UNKNOWN });

function endedState(outcome: Assessment['outcome'], t: Translate): TabState {
  if (outcome?.state === 'finished')
    return { label: t('Finished'), icon: disc(COLORS.green, 'M4 8l3 3 5-6') };
  return outcome?.state === 'settling'
    ? { label: t('Finishing'), icon: ring(99) }
    : { label: t('Needs attention'), icon: disc(COLORS.yellow, EXCLAMATION, '#000') };
}

/** Undefined where there is nothing to tell, and the console's own title and icon stay. */
function currentState(assessment: Assessment, wasRunning: boolean, t: Translate): TabState | undefined {
  const { verdict, percent, outcome } = assessment;
  switch (verdict) {
    case 'idle':
      return wasRunning ? endedState(outcome, t) : undefined;
    case 'progressing':
      return {
        label: percent === undefined ? t('Updating') : percentText(percent, t),
        icon: ring(percent ?? 0),
      };
    case 'paused':
      return { label: t('Paused'), icon: disc(COLORS.grey, 'M6 4v8M10 4v8') };
    case 'slow':
      return { label: t('May be stuck'), icon: disc(COLORS.yellow, EXCLAMATION, '#000') };
    case 'stuck':
      return { label: t('Stuck'), icon: disc(COLORS.red, EXCLAMATION) };
    case 'unknown':
      return { label: t('Unknown'), icon: UNKNOWN };
  }
}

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
let hasRun = false;

/** Tells an admin who is looking elsewhere, by the browser tab's title and icon. */
export function useBrowserTab(assessment: Assessment | undefined, isOutdated: boolean): void {
  const t = useTranslate();
  // An idle cluster gets a title and an icon only if an update ran while the page was open.
  if (assessment && assessment.stage !== 'none') hasRun = assessment.stage !== 'release';

  // Evidence arrives within moments, and the title should not flicker meanwhile.
  const settled = React.useRef<Assessment>();
  if (!assessment?.isReading) settled.current = assessment;
  const current = settled.current && currentState(settled.current, hasRun, t);
  // An old verdict must not show in the browser's tab, where the page's warning cannot be seen.
  const { label, icon } = (isOutdated ? outdatedState(t) : current) ?? {};
  React.useEffect(() => (label ? prefixTitle(label) : undefined), [label]);
  React.useEffect(() => (icon ? replaceIcon(icon) : undefined), [icon]);
}
