import { setTimeout as sleep } from 'node:timers/promises';
import type { OpenTab } from './open-tab';

const PROBES = 8;
/** No multiple of the console's batches or the tab's refreshes, so the probes meet them at different moments. */
const GAP_MS = 170;

// As text, since the bench's loader would add helpers of its own to a function that is sent to the page.
const probe = (name: string): string => `new Promise((resolve) => {
  const { socket, data } = window.lastNodeEvent;
  const { object } = JSON.parse(data);
  object.metadata.name = '${name}';
  object.metadata.annotations['machineconfiguration.openshift.io/state'] = 'Unreconcilable';
  const send = (type) => socket.onmessage({ data: JSON.stringify({ type, object }) });
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (!document.body.textContent.includes('${name}')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start, send('DELETED'))));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  send('ADDED');
})`;

/** Milliseconds from the arrival of a failed node on the watch's socket to the frame that shows its name. */
export async function showingTimes({ page }: OpenTab): Promise<number[]> {
  const times: number[] = [];
  for (let index = 0; index < PROBES; index++) {
    await sleep(index * GAP_MS);
    times.push(await page.evaluate<number>(probe(`probe-${index}`)));
  }
  return times;
}
