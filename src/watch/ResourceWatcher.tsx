import { useK8sWatchResource } from '@openshift-console/dynamic-plugin-sdk';
import { useEffect, useMemo, useState } from 'react';
import type { ApiKind } from '../cluster/kinds';
import type { Query } from '../cluster/query';
import type { Watch } from './cluster-tracker';
import { deliveredItems, type Delivery, failureOf } from './delivery';
import { watchResource } from './watch-resource';

export interface WatcherProps extends Watch {
  onDelivery: (watch: Watch, delivery: Delivery) => void;
}

/** One component per query, since `useK8sWatchResources` restarts every watch when its set changes. */
export function ResourceWatcher({ id, query, onDelivery }: WatcherProps): null {
  // On its first render the hook would still return what the watcher that this one replaces had.
  const [isStarted, setStarted] = useState(false);
  useEffect(() => setStarted(true), []);

  const resource = useMemo(() => watchResource(query as Query<ApiKind>), [query]);
  const [data, loaded, error] = useK8sWatchResource(isStarted ? resource : null) as [
    unknown,
    boolean,
    unknown,
  ];
  const items = useMemo(() => deliveredItems(data), [data]);
  const failure = failureOf(error);

  useEffect(() => {
    if (isStarted) onDelivery({ id, query }, { items, loaded, failure });
  }, [isStarted, onDelivery, id, query, items, loaded, failure]);
  return null;
}
