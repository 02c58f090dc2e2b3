import { Switch } from '@patternfly/react-core';
import * as React from 'react';
import { useTranslate } from '../useTranslate';
import type { Announcement } from './announcements';

const KEY = 'update-status-plugin/notify';

/** Browsers offer them only over HTTPS and on localhost. */
const hasNotifications = (): boolean => 'Notification' in window && window.isSecureContext;

const areNotificationsOn = (): boolean =>
  hasNotifications() && Notification.permission === 'granted' && localStorage.getItem(KEY) === 'true';

/** The choice is kept in this browser, since the console reloads during an update. Call it from a click. */
export async function setNotificationsOn(isOn: boolean): Promise<void> {
  localStorage.setItem(KEY, String(isOn));
  if (isOn) await Notification.requestPermission();
}

export function notify({ title, body }: Announcement): void {
  if (!areNotificationsOn()) return;
  try {
    // With the same tag, several open tabs show it once.
    const notification = new Notification(title, { body, tag: `${KEY}/${title}` });
    notification.onclick = () => window.focus();
  } catch (error) {
    // Chrome on Android grants the permission, and then wants a service worker.
    console.error('Update Status could not show a notification.', error);
  }
}

export const NotifySwitch = React.memo(function NotifySwitch(): React.ReactElement | null {
  const t = useTranslate();
  const [, render] = React.useReducer((count: number) => count + 1, 0);
  if (!hasNotifications()) return null;
  const isBlocked = Notification.permission === 'denied';
  return (
    <Switch
      id="update-status-plugin-notify"
      label={isBlocked ? t('Notifications are blocked') : t('Notify me')}
      isChecked={areNotificationsOn()}
      isDisabled={isBlocked}
      onChange={(_, isOn) => void setNotificationsOn(isOn).then(render)}
      data-test="notify"
    />
  );
});
