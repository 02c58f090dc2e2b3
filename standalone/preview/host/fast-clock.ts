import type { PreviewState } from '../preview-state';
import { batches } from './sdk/watch-socket';

/** A step this small is time passing at its usual pace, not a jump. */
const STEP_MINUTES = 0.05;

/**
 * The tab reads the cluster's time every 15 s, and whenever the browser comes online. While simulated
 * time runs faster or jumps, the stand-in sends it that event right after each batch of changes, so the
 * objects and the time that it judges them by belong together. Returns the function to tell of each state.
 */
export function keepClockInStep(): (state: PreviewState) => void {
  let minute: number | undefined;
  let hasMoved = false;

  batches.addEventListener('flushed', () => {
    if (hasMoved) window.dispatchEvent(new Event('online'));
    hasMoved = false;
  });

  return (state) => {
    if (state.type !== 'simulator') return;
    const step = Math.abs(state.minute - (minute ?? state.minute));
    hasMoved ||= step > (state.speed > 1 ? 0 : STEP_MINUTES);
    minute = state.minute;
  };
}
