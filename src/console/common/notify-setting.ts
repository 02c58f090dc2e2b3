import type { Assessment } from '../../assessment/assess';
import type { Translate } from '../../shared/text';

export const NOTIFY_KEY = 'update-status-plugin/notify';

/** Browsers offer them, and locks too, only over HTTPS and on localhost. */
export const hasNotifications = (): boolean => 'Notification' in window && window.isSecureContext;

/** The choice is kept in this browser, since the console reloads during an update. */
export const isNotifyOn = (): boolean =>
  hasNotifications() && Notification.permission === 'granted' && localStorage.getItem(NOTIFY_KEY) === 'true';

/** The tab sends this on `window` with each assessment. The code that notifies is in another chunk, and shares no module with it. */
export const ASSESSED = 'update-status-plugin/assessed';

export type AssessedEvent = CustomEvent<{ assessment: Assessment; t: Translate }>;
