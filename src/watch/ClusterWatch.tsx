import * as React from 'react';
import { type Focus, neededQueries } from '../assessment/needed-queries';
import { Watchers } from './Watchers';
import type { ClusterView } from './cluster-tracker';
import { readQuery, readTime } from './requests';
import { dataOrigin } from './server-flags';
import { type Plan, WatchSession } from './watch-session';

interface ClusterWatchProps {
  focus: Focus;
  children: (view: ClusterView) => React.ReactNode;
}

/** Watches what the cluster's state and the focus call for, and renders its child with the latest view. */
export function ClusterWatch({ focus: { operator, node }, children }: ClusterWatchProps): React.ReactElement {
  const plan = React.useCallback<Plan>(
    (snapshot, now) => neededQueries(snapshot, now, { operator, node }),
    [operator, node],
  );
  const [session] = React.useState(() => new WatchSession(plan));
  const [{ view, watches }, setState] = React.useState(session.state);

  React.useEffect(() => session.start({ readTime, readQuery }, setState), [session]);
  React.useEffect(() => {
    // A drawer is painted before its queries are chosen, which takes a while on a large cluster.
    const frame = requestAnimationFrame(() => session.setPlan(plan));
    return () => cancelAnimationFrame(frame);
  }, [session, plan]);

  // Saved data keeps the outage that it was saved in.
  const shown = React.useMemo(
    () => ({ ...view, outage: view.outage ?? dataOrigin().outage ?? null }),
    [view],
  );

  return (
    <>
      <Watchers watches={watches} onResult={session.receive} />
      {children(shown)}
    </>
  );
}
