// Why worker pools are paused. No field records the reason, so it is inferred from the versions and the channel.
import { allowedKubeletSkew, minorOf, minorsBetween, nextMinorOf } from '../cluster/versions';
import type { NodeStatus, PoolStatus, Update } from './update';

/**
 * A control-plane-only update takes the control plane through two or three minor versions, and the workers through one reboot.
 * A canary update resumes its pools one at a time.
 */
export type PausePurpose = 'before-first-minor' | 'between-minors' | 'after-last-minor' | 'canary';

export const kubeletVersionOf = ({ config }: NodeStatus): string | undefined =>
  config.software?.kubeletVersion;

/** How many minor versions the node is behind that release. */
export const minorsBehind = (node: NodeStatus, release: string | undefined): number =>
  minorsBetween(kubeletVersionOf(node), release) ?? minorsBetween(node.version, release) ?? 0;

export const workerPools = ({ pools }: Update): PoolStatus[] =>
  pools.filter(({ controlPlane, total }) => !controlPlane && total > 0);

const minorsLagging = ({ nodes }: PoolStatus, { release }: Update): number =>
  nodes.reduce((most, node) => Math.max(most, minorsBehind(node, release.version)), 0);

/** The last minor version to which the control plane can go while the pool stays paused, if its channel leads further. */
export function pauseGoal(pool: PoolStatus, update: Update): string | undefined {
  const { channel } = update.version.spec ?? {};
  let goal: string | undefined;
  for (let lag = minorsLagging(pool, update) + 1; ; lag++) {
    const next = nextMinorOf(goal ?? update.release.version);
    // A disconnected cluster has no channel.
    const isInChannel = !channel || (minorsBetween(next, minorOf(channel)) ?? -1) >= 0;
    if (!next || !isInChannel || lag > allowedKubeletSkew(next)) return goal;
    goal = next;
  }
}

export function pausePurpose(pool: PoolStatus, update: Update): PausePurpose | undefined {
  const { version } = update.release;
  const { channel } = update.version.spec ?? {};
  const lag = minorsLagging(pool, update);
  if (lag >= 2 && lag >= allowedKubeletSkew(nextMinorOf(version))) return 'after-last-minor';

  const minorsToGo = minorsBetween(version, pauseGoal(pool, update)) ?? 0;
  const workers = workerPools(update);
  const isMeant = workers.every(({ paused }) => paused) || channel?.startsWith('eus-');
  if (lag > 0 && minorsToGo > 0 && isMeant) return 'between-minors';
  if (lag === 0 && minorsToGo > 1 && channel) return 'before-first-minor';
  return workers.length > 1 && pool.unfinished ? 'canary' : undefined;
}
