// Notify me. Of all the console's pages that are open in this browser, the one with the lock follows the update.
import type { Assessment } from '../../assessment/assess';
import type { Translate } from '../../shared/text';
import { ASSESSED, type AssessedEvent, isNotifyOn, NOTIFY_KEY } from '../common/notify-setting';
import { keptAnnounced } from './announced';
import { type Announcement, nextAnnouncements } from './announcements';
import { glance } from './glance';

const PAUSE_MS = { busy: 15_000, idle: 60_000 };

let isFollowing = false;

function show({ title, body }: Announcement): void {
  try {
    new Notification(title, { body }).onclick = () => window.focus();
  } catch (error) {
    // Chrome on Android grants the permission, and then wants a service worker.
    console.error('Update Status could not show a notification.', error);
  }
}

function announce(assessment: Assessment, t: Translate): void {
  if (!isNotifyOn()) return;
  const { announced, announcements } = nextAnnouncements(keptAnnounced.read(), assessment, t);
  keptAnnounced.write(announced);
  announcements.forEach(show);
}

async function lead(): Promise<void> {
  let assessedAt = -Infinity;
  // The open tab hands in its own assessments, so the cluster need not be read twice.
  const isTabOpen = (): boolean => performance.now() - assessedAt < 2 * PAUSE_MS.busy;
  function onAssessed(event: Event): void {
    const { assessment, t } = (event as AssessedEvent).detail;
    assessedAt = performance.now();
    announce(assessment, t);
  }
  /** Returns how long to pause. */
  async function look(): Promise<number> {
    if (isTabOpen()) return PAUSE_MS.busy;
    const { assessment, t } = await glance();
    if (assessment && !isTabOpen()) announce(assessment, t);
    return assessment ? PAUSE_MS.busy : PAUSE_MS.idle;
  }

  window.addEventListener(ASSESSED, onAssessed);
  while (isNotifyOn()) {
    // The API server and the plugin's own pods go down during an update.
    const pause = await look().catch(() => PAUSE_MS.busy);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  window.removeEventListener(ASSESSED, onAssessed);
  isFollowing = false;
}

/** Follows the update for as long as the switch is on. */
export function follow(): void {
  if (!isFollowing) void navigator.locks.request(NOTIFY_KEY, lead);
  isFollowing = true;
}
