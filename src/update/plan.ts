// The way to a version that is two or three minor versions away, with as few reboots of the workers as the kubelets allow.
import { allowedKubeletSkew, minorOf, minorsBetween, nextMinorOf, NODE_POOL_SKEW } from '../cluster/versions';
import { sum } from '../shared/numbers';
import { type MinuteRange, nextUpdateEstimate, type PoolSettings, rangeAround } from './estimate';
import { newestOffer } from './offers';
import { minorsBehind, workerPools } from './paused-pools';
import type { PoolStatus, Update } from './update';

/** One minor update of a plan. */
export interface Hop {
  from: string | undefined;
  /** A bare minor version where the patch version is not known yet. */
  to: string;
  /** The workers keep their version until a later hop. */
  leavesWorkers: boolean;
  pauseBefore: PoolStatus[];
  /** Some pool is paused while it runs. */
  hasPausedPools: boolean;
  resumeAfter: PoolStatus[];
  /** With the pools that are resumed for it or after it. */
  minutes: number;
}

export interface Plan {
  hops: Hop[];
  estimate: MinuteRange;
}

const MAX_HOPS = 3;

/** The versions to go through, the target last. Empty where one update gets there, or three do not. */
export function hopsTo(target: string | undefined, update: Update): string[] {
  const count = minorsBetween(update.release.version, target) ?? 0;
  if (!target || count < 2 || count > MAX_HOPS) return [];
  const minors: string[] = [];
  while (minors.length < count)
    minors.push(nextMinorOf(minors.at(-1) ?? update.release.version, target) ?? '');
  // There is no 4.24.
  if (minors.pop() !== minorOf(target)) return [];
  return [...minors.map((minor) => newestOffer(minor, update)?.version ?? minor), target];
}

export function planTo(
  target: string | undefined,
  update: Update,
  settings?: PoolSettings,
): Plan | undefined {
  const versions = hopsTo(target, update);
  if (versions.length === 0) return undefined;
  const isHosted = update.topology === 'hosted';
  const workers = isHosted ? [] : workerPools(update);
  const mayLag = (minors: number, version: string | undefined): boolean =>
    version !== undefined && minors <= (isHosted ? NODE_POOL_SKEW : allowedKubeletSkew(version));

  function minutesOf(leftOut: PoolStatus[], resumed: PoolStatus[]): number {
    const { likelyMinutes, pools } = nextUpdateEstimate(update, (pool) => ({
      ...settings?.(pool),
      paused: leftOut.includes(pool),
    }));
    const own = pools.filter(({ name }) => resumed.some((pool) => pool.name === name));
    return likelyMinutes + Math.max(0, ...own.map(({ minutes }) => minutes));
  }

  let paused = workers.filter((pool) => pool.paused);
  const behind = isHosted ? update.nodes : paused.flatMap(({ nodes }) => nodes);
  let lag = behind.reduce((most, node) => Math.max(most, minorsBehind(node, update.release.version)), 0);
  // Kubelets that are too old for the first hop block it, and so catch up before it.
  const mustCatchUp = !mayLag(lag + 1, versions[0]);
  const resumedFirst = mustCatchUp ? paused : [];
  if (mustCatchUp) {
    paused = [];
    lag = 0;
  }

  const hops = versions.map((to, index): Hop => {
    const leavesWorkers = mayLag(lag + 2, versions[index + 1]);
    const pauseBefore = leavesWorkers ? workers.filter((pool) => !paused.includes(pool)) : [];
    const resumeAfter = leavesWorkers ? [] : paused;
    const resumed = index === 0 ? [...resumedFirst, ...resumeAfter] : resumeAfter;
    const leftOut = [...paused, ...pauseBefore];
    const minutes = minutesOf(leftOut, resumed);
    paused = leavesWorkers ? workers : [];
    lag = leavesWorkers ? lag + 1 : 0;
    const from = versions[index - 1] ?? update.release.version;
    return { from, to, leavesWorkers, pauseBefore, hasPausedPools: leftOut.length > 0, resumeAfter, minutes };
  });
  return { hops, estimate: rangeAround(sum(hops.map(({ minutes }) => minutes))) };
}
