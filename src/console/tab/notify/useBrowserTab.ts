import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { useTranslate } from '../useTranslate';
import { nextAnnouncement, isRunning, type LastState } from './announcements';
import { prefixTitle, replaceIcon } from './document-head';
import { notify } from './notifications';
import { browserTabState } from './tab-state';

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
