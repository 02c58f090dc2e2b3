import {
  type PrometheusEndpoint,
  useK8sWatchResource,
  usePrometheusPoll,
  type WatchK8sResource,
} from '@openshift-console/dynamic-plugin-sdk';
import * as React from 'react';
import { firingAlerts, hasAllAlerts } from '../cluster/alerts';
import { API_RESOURCES, type ApiKind } from '../cluster/kinds';
import { CONSOLE_PAGE_SIZE } from '../cluster/pool-membership';
import { fieldSelectorText, type Query } from '../cluster/snapshot';
import type { Watch } from './cluster-tracker';
import { failureOf, type FetchResult, hookItems } from './fetch-result';
import { serverFlags } from './server-flags';

/**
 * The console shares one watch among identical requests, and restarts it only when the last user has left.
 * Spelling out its defaults (the page size, the selector by name) makes our requests differ, so that we can restart ours.
 */
export function watchResource(query: Query<ApiKind>): WatchK8sResource {
  const { kind, version, namespace, name, labels, fields } = query;
  const { group, version: usualVersion } = API_RESOURCES[kind];
  const common = {
    groupVersionKind: { ...(group && { group }), version: version ?? usualVersion, kind },
    ...(namespace && { namespace }),
  };
  if (name !== undefined) return { ...common, name, fieldSelector: `metadata.name=${name}` };
  return {
    ...common,
    isList: true,
    limit: CONSOLE_PAGE_SIZE,
    ...(labels && { selector: labels }),
    ...(fields && { fieldSelector: fieldSelectorText(fields) }),
  };
}

interface WatcherProps {
  watch: Watch;
  onResult: (watch: Watch, delivery: FetchResult) => void;
}

type HookResult = [data: unknown, loaded: boolean, error: unknown];

/** One component per query, since `useK8sWatchResources` restarts every watch when its set changes. */
const ResourceWatcher = React.memo(function ResourceWatcher({ watch, onResult }: WatcherProps): null {
  // On its first render, the hook would still return the data of the watcher that this one replaces.
  const [isStarted, setStarted] = React.useState(false);
  React.useEffect(() => setStarted(true), []);
  const resource = React.useMemo(() => watchResource(watch.query as Query<ApiKind>), [watch]);
  const [data, loaded, error] = useK8sWatchResource(isStarted ? resource : null) as HookResult;
  const failure = failureOf(error);
  React.useEffect(() => {
    if (isStarted) onResult(watch, { items: hookItems(data), loaded, failure });
  }, [isStarted, onResult, watch, data, loaded, failure]);
  return null;
});

// The console does not proxy api/v1/alerts, and its SDK has the enum only as a type.
// eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment
const RULES_ENDPOINT = 'api/v1/rules' as PrometheusEndpoint;

function AlertPoller({ watch, onResult }: WatcherProps): null {
  const [isHidden, setHidden] = React.useState(document.hidden);
  React.useEffect(() => {
    const update = (): void => setHidden(document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  // Alerts change no verdict, so a hidden page polls them rarely.
  const delay = isHidden ? 600_000 : 30_000;
  const [reply, loaded, error] = usePrometheusPoll({ endpoint: RULES_ENDPOINT, delay }) as HookResult;
  const failure = failureOf(error);
  React.useEffect(() => {
    if (loaded || failure)
      onResult(watch, { items: firingAlerts(reply), loaded, failure, isPartial: !hasAllAlerts(reply) });
  }, [onResult, watch, reply, loaded, failure]);
  return null;
}

function AlertWatcher({ watch, onResult }: WatcherProps): React.ReactElement | null {
  const hasMonitoring = Boolean(serverFlags().prometheusBaseURL);
  React.useEffect(() => {
    if (!hasMonitoring) onResult(watch, { items: [], loaded: true, failure: 'absent' });
  }, [hasMonitoring, onResult, watch]);
  return hasMonitoring ? <AlertPoller watch={watch} onResult={onResult} /> : null;
}

/**
 * The next step from the mounted watches toward the wanted ones, or the same list when they match.
 * Stops come before starts, because the console restarts a watch only after its last user has released it.
 */
export function nextMounted(mounted: readonly Watch[], wanted: readonly Watch[]): readonly Watch[] {
  const lackedBy = (watches: readonly Watch[]) => (watch: Watch) =>
    !watches.some(({ id }) => id === watch.id);
  const stale = mounted.find(lackedBy(wanted));
  if (stale) return mounted.filter((watch) => watch !== stale);
  const fresh = wanted.find(lackedBy(mounted));
  return fresh ? [...mounted, fresh] : mounted;
}

interface WatchersProps extends Pick<WatcherProps, 'onResult'> {
  watches: readonly Watch[];
}

/** Keeps the watches running. Each start or stop makes the whole console render, so each gets a task of its own. */
export function Watchers({ watches, onResult }: WatchersProps): React.ReactElement {
  const [mounted, setMounted] = React.useState(watches);
  React.useEffect(() => {
    const next = nextMounted(mounted, watches);
    if (next === mounted) return undefined;
    const timer = setTimeout(() => setMounted(next));
    return () => clearTimeout(timer);
  }, [mounted, watches]);
  const watchers = mounted.map((watch) => {
    const Watcher = watch.query.kind === 'Alert' ? AlertWatcher : ResourceWatcher;
    return <Watcher key={watch.id} watch={watch} onResult={onResult} />;
  });
  return <>{watchers}</>;
}
