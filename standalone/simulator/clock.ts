import type { Condition } from '../../src/cluster/objects';
import { type Episode, lastFlip, spanAt } from './spans';
import type { Settings } from './spec';

export const DAY = 24 * 60;

export type ConditionState = Pick<Condition, 'status' | 'reason' | 'message'>;

export interface Clock {
  /** The minute of the install. */
  born: number;
  /** The minute at which the control plane's previous update ended. Most conditions last changed then. */
  settled: number;
  timeAt: (minute: number) => number;
  stamp: (minute: number) => string;
  /**
   * A condition that has `status` during the episodes, and is `usual` otherwise. `since` dates it before the
   * first episode.
   */
  condition(
    type: string,
    minute: number,
    episodes: readonly Episode[],
    status: string,
    usual: ConditionState,
    since?: number,
  ): Condition;
}

export function clockFor({ startTime, kind }: Settings): Clock {
  const start = Date.parse(startTime);
  const [born, settled] = kind === 'install' ? [-1, -1] : [-330 * DAY, -23 * DAY];
  const timeAt = (minute: number): number => start + Math.round(minute * 60_000);
  // Cached, since formatting is the slowest part of building an object and the same few minutes recur.
  const stamps = new Map<number, string>();
  const stamp = (minute: number): string => {
    const text = stamps.get(minute) ?? `${new Date(timeAt(minute)).toISOString().slice(0, 19)}Z`;
    stamps.set(minute, text);
    return text;
  };
  return {
    born,
    settled,
    timeAt,
    stamp,
    condition(type, minute, episodes, status, usual, since = settled) {
      const episode = spanAt(episodes, minute);
      const state = episode ? { status, reason: episode.reason, message: episode.message } : usual;
      return { type, ...state, lastTransitionTime: stamp(lastFlip(episodes, minute) ?? since) };
    },
  };
}
