import * as React from 'react';
import { type Focus, neededQueries } from '../report/needed-queries';
import { AlertWatcher } from './AlertWatcher';
import type { ClusterView } from './cluster-view';
import { readTime } from './read-time';
import { ResourceWatcher, type WatcherProps } from './ResourceWatcher';
import { type Plan, WatchSession } from './watch-session';

export type { ClusterView };

interface ClusterWatchProps {
  focus: Focus;
  children: (view: ClusterView) => React.ReactNode;
}

const Watcher = React.memo(function Watcher(props: WatcherProps): React.ReactElement {
  return props.query.kind === 'Alert' ? <AlertWatcher {...props} /> : <ResourceWatcher {...props} />;
});

/** Watches what the cluster's state and the focus call for, and renders its child with the latest view. */
export function ClusterWatch({ focus: { operator, node }, children }: ClusterWatchProps): React.ReactElement {
  const plan = React.useCallback<Plan>(
    (snapshot, now) => neededQueries(snapshot, now, { operator, node }),
    [operator, node],
  );
  const [session] = React.useState(() => new WatchSession(plan));
  const [{ view, watches }, setState] = React.useState(session.state);

  React.useEffect(() => session.start(readTime, setState), [session]);
  React.useEffect(() => {
    // A drawer is painted before its queries are chosen, which takes a while on a large cluster.
    const frame = requestAnimationFrame(() => session.setPlan(plan));
    return () => cancelAnimationFrame(frame);
  }, [session, plan]);

  return (
    <>
      {watches.map(({ id, query }) => (
        <Watcher key={id} id={id} query={query} onDelivery={session.receive} />
      ))}
      {children(view)}
    </>
  );
}
