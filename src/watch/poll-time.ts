import type { TimeResponse } from './cluster-tracker';
import type { readTime } from './requests';

const READ_INTERVAL_MS = 15_000;
const READ_TIMEOUT_MS = 10_000;
const RETRY_INTERVAL_MS = 5_000;

/**
 * Reads the time at intervals, and at once when the page comes back into view or online.
 * A read that fails or times out gives null. Returns the function that stops it.
 */
export function pollTime(
  read: typeof readTime,
  onResult: (response: TimeResponse | null) => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let request: AbortController | null = null;

  function poll(): void {
    if (request) return;
    const current = (request = new AbortController());
    const finish = (response: TimeResponse | null): void => {
      if (request !== current) return;
      cancel();
      // Chrome runs a hidden page's chained timers only once a minute. A timer set after a reply is not chained.
      timer = setTimeout(poll, response ? READ_INTERVAL_MS : RETRY_INTERVAL_MS);
      onResult(response);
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

  function onVisibilityChange(): void {
    if (document.hidden) return;
    // The page may have been suspended in the middle of a read, which would now time out.
    cancel();
    poll();
  }

  document.addEventListener('visibilitychange', onVisibilityChange);
  window.addEventListener('online', poll);
  poll();
  return () => {
    document.removeEventListener('visibilitychange', onVisibilityChange);
    window.removeEventListener('online', poll);
    cancel();
  };
}
