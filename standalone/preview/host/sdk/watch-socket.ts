import { unstable_batchedUpdates } from 'react-dom';
import type { WatchEvent } from '../../watch-events';

const BATCH_INTERVAL_MS = 500;

const flushers = new Set<() => void>();

/** Fires `flushed` after each round of batches. */
export const batches = new EventTarget();

// One timer for all watches, so that a jump in a simulation reaches the tab as one consistent change.
setInterval(() => {
  unstable_batchedUpdates(() => flushers.forEach((flush) => flush()));
  batches.dispatchEvent(new Event('flushed'));
}, BATCH_INTERVAL_MS);

/** Delivers a watch's events in batches, and resolves when its socket closes. */
export function watchSocket(
  path: string,
  onBatch: (events: WatchEvent[]) => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  const socket = new WebSocket(`ws://${window.location.host}${path}`);
  const events: WatchEvent[] = [];
  const flush = (): void => {
    if (events.length > 0 && !signal.aborted) onBatch(events.splice(0));
  };
  const close = (): void => socket.close();

  flushers.add(flush);
  signal.addEventListener('abort', close);
  socket.onmessage = ({ data }: MessageEvent<string>) => events.push(JSON.parse(data) as WatchEvent);
  return new Promise((resolve) => {
    socket.onclose = () => {
      flush();
      flushers.delete(flush);
      signal.removeEventListener('abort', close);
      resolve();
    };
  });
}
