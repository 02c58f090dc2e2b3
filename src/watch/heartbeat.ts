import type { Reading } from './cluster-clock';

export const READ_INTERVAL_MS = 15_000;
export const READ_TIMEOUT_MS = 10_000;
const RETRY_INTERVAL_MS = 5_000;

/**
 * Reads the time while the page is visible, and at once when it comes back into view or online.
 * A read that fails or times out gives null. Returns the function that stops it.
 */
export function startHeartbeat(
  read: (signal: AbortSignal) => Promise<Reading>,
  onResult: (reading: Reading | null) => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let request: AbortController | null = null;

  function beat(): void {
    if (request || document.hidden) return;
    const current = (request = new AbortController());
    const finish = (reading: Reading | null): void => {
      if (request !== current) return;
      cancel();
      timer = setTimeout(beat, reading ? READ_INTERVAL_MS : RETRY_INTERVAL_MS);
      onResult(reading);
    };
    clearTimeout(timer);
    timer = setTimeout(() => finish(null), READ_TIMEOUT_MS);
    read(current.signal).then(finish, () => finish(null));
  }

  function cancel(): void {
    clearTimeout(timer);
    request?.abort();
    request = null;
  }

  // A hidden page may be suspended in the middle of a read, which would then time out on its return.
  const onVisibilityChange = (): void => (document.hidden ? cancel() : beat());

  document.addEventListener('visibilitychange', onVisibilityChange);
  window.addEventListener('online', beat);
  beat();
  return () => {
    document.removeEventListener('visibilitychange', onVisibilityChange);
    window.removeEventListener('online', beat);
    cancel();
  };
}
