import { setTimeout as sleep } from 'node:timers/promises';
import { keptFields } from '../../src/cluster/kept-fields';
import type { SourceState } from '../../src/cluster/snapshot';
import type { Change } from '../cluster-reader';
import { withDeadline } from '../deadline';
import type { ApiClient } from './api-client';
import type { ApiQuery } from './api-paths';
import { statusOf } from './failures';
import { listOnce, sourceOf } from './listing';
import { type WatchEvent, watchEvents } from './watch-events';

const pause = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  sleep(milliseconds, undefined, { signal }).catch(() => undefined);

function changeOf(query: ApiQuery, { type, object }: WatchEvent): Change | undefined {
  if (type === 'BOOKMARK') return undefined;
  const kept = keptFields(query.kind, object);
  if (query.name === undefined || type === 'MODIFIED') return { type, object: kept };
  // When an object that is watched by name is added or deleted, the state changes between `ready` and `absent`.
  return { type: 'LISTED', source: sourceOf(query, type === 'ADDED' ? [kept] : []) };
}

/** Renews the watch from its last event each time that the server ends it, until it fails. */
async function* changesSince(
  client: ApiClient,
  query: ApiQuery,
  listedVersion: string,
  signal: AbortSignal,
): AsyncGenerator<Change> {
  let version = listedVersion;
  try {
    for (;;) {
      // Keeps a server that ends every watch at once from being asked in a tight loop.
      const earliestRenewal = pause(client.timing.retryPause, signal);
      for await (const event of watchEvents(client, query, version, signal)) {
        version = event.object.metadata.resourceVersion ?? version;
        const change = changeOf(query, event);
        if (change) yield change;
      }
      await earliestRenewal;
    }
  } catch (error) {
    // With list but not watch allowed, this turns into slow polling.
    await pause(statusOf(error) === 403 ? client.timing.refusalPause : client.timing.retryPause, signal);
  }
}

/** Lists, watches, and lists again after any failure, until the signal aborts. */
export async function* follow(
  client: ApiClient,
  query: ApiQuery,
  signal: AbortSignal,
): AsyncGenerator<Change> {
  let unwatchedState: SourceState | undefined;
  while (!signal.aborted) {
    const { source, resourceVersion, temporary } = await withDeadline(client.timing.read, signal, (limited) =>
      listOnce(client, query, limited),
    );
    if (source.state === 'ready' || source.state !== unwatchedState) yield { type: 'LISTED', source };
    unwatchedState = resourceVersion ? undefined : source.state;

    if (resourceVersion) yield* changesSince(client, query, resourceVersion, signal);
    else await pause(temporary ? client.timing.retryPause : client.timing.refusalPause, signal);
  }
}
