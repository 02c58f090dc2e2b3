import { type PrometheusEndpoint, usePrometheusPoll } from '@openshift-console/dynamic-plugin-sdk';
import * as React from 'react';
import { firingAlerts, hasAllAlerts } from '../cluster/alerts';
import type { WatcherProps } from './ResourceWatcher';
import { failureOf } from './delivery';
import { serverFlags } from './server-flags';

// The console does not proxy api/v1/alerts, and its SDK has the enum only as a type.
// eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment
const ENDPOINT = 'api/v1/rules' as PrometheusEndpoint;

/** Alerts change no verdict, so a page that nobody sees has little use for them. */
function usePollDelay(): number {
  const [isHidden, setHidden] = React.useState(document.hidden);
  React.useEffect(() => {
    const update = (): void => setHidden(document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return isHidden ? 600_000 : 30_000;
}

function AlertPoller({ id, query, onDelivery }: WatcherProps): null {
  const delay = usePollDelay();
  const [reply, loaded, error] = usePrometheusPoll({ endpoint: ENDPOINT, delay }) as [
    unknown,
    boolean,
    unknown,
  ];
  const failure = failureOf(error);

  React.useEffect(() => {
    if (loaded || failure)
      onDelivery(
        { id, query },
        { items: firingAlerts(reply), loaded, failure, isPartial: !hasAllAlerts(reply) },
      );
  }, [onDelivery, id, query, reply, loaded, failure]);
  return null;
}

export function AlertWatcher({ id, query, onDelivery }: WatcherProps): React.ReactElement | null {
  const hasMonitoring = Boolean(serverFlags().prometheusBaseURL);

  React.useEffect(() => {
    if (!hasMonitoring) onDelivery({ id, query }, { items: [], loaded: true, failure: 'absent' });
  }, [hasMonitoring, onDelivery, id, query]);

  return hasMonitoring ? <AlertPoller id={id} query={query} onDelivery={onDelivery} /> : null;
}
