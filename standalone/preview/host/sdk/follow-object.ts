import type { ClusterObject } from '../../../../src/cluster/objects';
import { fetchJson } from './console-fetch';
import { withParameters } from './resource-path';
import { isUnknownKind, noModel, sleep, type Update } from './watch-result';
import { watchSocket } from './watch-socket';

const POLL_INTERVAL_MS = 30_000;
const FIRST_RECONNECT_MS = 1_000;
const LONGEST_RECONNECT_MS = 60_000;

/** Polls and watches one object. As in the console, only a change of the object clears an error. */
export async function followObject(
  path: string,
  name: string,
  update: Update,
  signal: AbortSignal,
): Promise<void> {
  let known: string | undefined;

  // The console takes the object from every event, even from one that reports its deletion.
  function receive(object: ClusterObject): void {
    const text = JSON.stringify(object);
    if (text !== known) update({ data: object, loaded: true, loadError: '' });
    known = text;
  }

  function poll(): void {
    fetchJson<ClusterObject>(`${path}/${encodeURIComponent(name)}`, signal).then(
      receive,
      (loadError: unknown) => {
        update(
          isUnknownKind(loadError) ? noModel({}) : { loadError, ...(known === undefined && { data: null }) },
        );
      },
    );
  }

  const timer = setInterval(poll, POLL_INTERVAL_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  poll();

  const watchPath = withParameters(path, { watch: 'true', fieldSelector: `metadata.name=${name}` });
  for (let delay = FIRST_RECONNECT_MS; !signal.aborted; delay = Math.min(delay * 1.5, LONGEST_RECONNECT_MS)) {
    await watchSocket(
      watchPath,
      (events) => {
        delay = FIRST_RECONNECT_MS;
        events.forEach(({ object }) => receive(object));
      },
      signal,
    );
    await sleep(delay);
  }
}
