import { type PrometheusEndpoint, usePrometheusPoll } from '@openshift-console/dynamic-plugin-sdk';
import * as React from 'react';
import { firingAlerts } from '../cluster/alerts';
import type { Alert } from '../cluster/objects';
import { failureOf } from './delivery';
import type { WatcherProps } from './ResourceWatcher';
import { serverFlags } from './server-flags';

// The console does not proxy api/v1/alerts, and its SDK has the enum only as a type.
// eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment
const POLL = { endpoint: 'api/v1/rules' as PrometheusEndpoint, delay: 30_000 };

function useIsPageVisible(): boolean {
  const [isVisible, setVisible] = React.useState(!document.hidden);
  React.useEffect(() => {
    const update = (): void => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return isVisible;
}

function AlertPoller({ id, query, onDelivery }: WatcherProps): null {
  const [reply, loaded, error] = usePrometheusPoll(POLL) as [unknown, boolean, unknown];
  const failure = failureOf(error);
  const last = React.useRef<Alert[]>([]);

  React.useEffect(() => {
    if (!loaded && !failure) return;
    const alerts = firingAlerts(reply);
    if (JSON.stringify(alerts) !== JSON.stringify(last.current)) last.current = alerts;
    onDelivery({ id, query }, { items: last.current, loaded, failure });
  }, [onDelivery, id, query, reply, loaded, failure]);
  return null;
}

export function AlertWatcher({ id, query, onDelivery }: WatcherProps): React.ReactElement | null {
  const hasMonitoring = Boolean(serverFlags().prometheusBaseURL);
  const isVisible = useIsPageVisible();

  React.useEffect(() => {
    if (!hasMonitoring) onDelivery({ id, query }, { items: [], loaded: true, failure: 'absent' });
  }, [hasMonitoring, onDelivery, id, query]);

  return hasMonitoring && isVisible ? <AlertPoller id={id} query={query} onDelivery={onDelivery} /> : null;
}
