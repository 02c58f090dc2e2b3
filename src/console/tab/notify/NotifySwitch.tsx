import { Switch } from '@patternfly/react-core';
import * as React from 'react';
import { useTranslate } from '../useTranslate';
import { areNotificationsOn, hasNotifications, setNotificationsOn } from './notifications';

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
