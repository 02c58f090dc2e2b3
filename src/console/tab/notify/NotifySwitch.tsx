import { Switch } from '@patternfly/react-core';
import * as React from 'react';
import { hasNotifications, isNotifyOn, NOTIFY_KEY } from '../../common/notify-setting';
import { useTranslate } from '../useTranslate';

/** Call it from a click, or the browser does not ask for the permission. */
async function setNotifyOn(isOn: boolean): Promise<void> {
  localStorage.setItem(NOTIFY_KEY, String(isOn));
  if (!isOn) return;
  await Notification.requestPermission();
  // The browser tells only its other pages of a change, and this one's plugin listens too.
  window.dispatchEvent(new StorageEvent('storage'));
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
      isChecked={isNotifyOn()}
      isDisabled={isBlocked}
      onChange={(_, isOn) => void setNotifyOn(isOn).then(render)}
      data-test="notify"
    />
  );
});
