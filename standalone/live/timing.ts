/** In milliseconds. */
export interface Timing {
  /** The longest silence within one request. */
  silence: number;
  /** The longest silence when reading the cluster's time, which is also the check at the start. */
  probe: number;
  /** The limit for one read, with all of its pages and attempts. */
  read: number;
  /** How long a list waits for a server that is restarting or asks us to slow down. */
  patience: number;
  retryPause: number;
  /** How often to ask again for what is forbidden or absent. */
  refusalPause: number;
  /** A watch is renewed this often, since a dead connection looks like a quiet one. */
  watch: number;
}

export const TIMING: Timing = {
  silence: 15_000,
  probe: 8_000,
  read: 60_000,
  patience: 30_000,
  retryPause: 1_000,
  refusalPause: 15_000,
  watch: 30_000,
};
