// Why worker pools are paused. No field says so, and only the versions and the channel tell.
import { allowedKubeletSkew, minorOf, minorsBetween, nextMinorOf } from '../cluster/versions';
import type { NodeStatus } from './nodes';
import type { PoolStatus } from './pools';
import type { Update } from './update';

/**
 * A control-plane-only update takes the control plane through two minor versions, and the workers through one reboot.
 * A canary update resumes its pools one at a time.
 */
export type PausePurpose = 'before-first-minor' | 'between-minors' | 'after-last-minor' | 'canary';

export const kubeletVersionOf = ({ node }: NodeStatus): string | undefined =>
  node.status?.nodeInfo?.kubeletVersion;

/** How many minor versions the node is behind that release. */
export const minorsBehind = (node: NodeStatus, release: string | undefined): number =>
  minorsBetween(kubeletVersionOf(node), release) ?? minorsBetween(node.version, release) ?? 0;

export const workerPools = ({ pools }: Update): PoolStatus[] =>
  pools.filter(({ controlPlane, total }) => !controlPlane && total > 0);

export function pausePurpose(pool: PoolStatus, update: Update): PausePurpose | undefined {
  const { version } = update.release;
  const { channel } = update.version.spec ?? {};
  const lag = pool.nodes.reduce((most, node) => Math.max(most, minorsBehind(node, version)), 0);
  if (lag >= 2) return 'after-last-minor';

  const minorsAhead = minorsBetween(version, minorOf(channel)) ?? 0;
  const workers = workerPools(update);
  const areAllPaused = workers.every(({ paused }) => paused);
  // A disconnected cluster has no channel.
  const goesFurther = channel
    ? minorsAhead > 0 && (areAllPaused || channel.startsWith('eus-'))
    : areAllPaused;
  if (lag === 1 && goesFurther && allowedKubeletSkew(nextMinorOf(version)) > 1) return 'between-minors';
  if (lag === 0 && minorsAhead === 2) return 'before-first-minor';
  return workers.length > 1 && pool.unfinished ? 'canary' : undefined;
}
