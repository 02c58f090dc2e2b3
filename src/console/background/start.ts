// Every console page loads this, so it must stay tiny.
import { isNotifyOn } from '../common/notify-setting';

const RETRY_MS = 60_000;

function followIfAsked(): void {
  if (!isNotifyOn()) return;
  import(/* webpackMode: "lazy", webpackChunkName: "exposed-overview" */ './follow').then(
    ({ follow }) => follow(),
    // The plugin's own pods are drained during an update.
    () => setTimeout(followIfAsked, RETRY_MS),
  );
}

/** The handler of a flag, which is the one extension that runs on every page and holds none up. It sets no flag. */
export default function start(): void {
  window.addEventListener('storage', followIfAsked);
  followIfAsked();
}
