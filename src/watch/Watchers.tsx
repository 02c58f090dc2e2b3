import * as React from 'react';
import { AlertWatcher } from './AlertWatcher';
import { ResourceWatcher, type WatcherProps } from './ResourceWatcher';
import type { Watch } from './cluster-tracker';
import { nextMounted } from './next-mounted';

interface WatchersProps extends Pick<WatcherProps, 'onDelivery'> {
  watches: readonly Watch[];
}

const Watcher = React.memo(function Watcher(props: WatcherProps): React.ReactElement {
  return props.query.kind === 'Alert' ? <AlertWatcher {...props} /> : <ResourceWatcher {...props} />;
});

/** Keeps the watches running. Each start or stop makes the whole console render, so each gets a task of its own. */
export function Watchers({ watches, onDelivery }: WatchersProps): React.ReactElement {
  const [mounted, setMounted] = React.useState(watches);
  React.useEffect(() => {
    const next = nextMounted(mounted, watches);
    if (next === mounted) return undefined;
    const timer = setTimeout(() => setMounted(next));
    return () => clearTimeout(timer);
  }, [mounted, watches]);

  return (
    <>
      {mounted.map(({ id, query }) => (
        <Watcher key={id} id={id} query={query} onDelivery={onDelivery} />
      ))}
    </>
  );
}
