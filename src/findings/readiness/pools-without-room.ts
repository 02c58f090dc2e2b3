import { sentences } from '../../cluster/format';
import { nodeResource, poolResource } from '../../cluster/resource';
import { cordonManager } from '../../cluster/safeguards';
import type { NodeStatus } from '../../update/nodes';
import type { PoolStatus } from '../../update/pools';
import { invalidLimitText } from '../advice/pools';
import type { Context, Draft } from '../finding';
import { GRACE, severityAfter } from '../grace';
import { maxUnavailableSentence, unavailableNodes, unavailableNodeSteps } from '../max-unavailable';
import { shortListOf } from '../phrases';
import { type Check, needsPools } from './check';

/** The autoscaler and SR-IOV finish by themselves, and a node that has just become unready may be joining. */
function staysUnavailable({ node, config }: NodeStatus, now: number): boolean {
  const manager = cordonManager(node);
  if (manager) return manager === 'node-maintenance';
  return (
    config.cordoned ||
    config.ready ||
    severityAfter(GRACE.waitingPod, config.readyChangedAt, now, 'warning') !== 'info'
  );
}

function withUnavailableNodes(pool: PoolStatus, context: Context): Draft[] {
  const { now, t } = context;
  const unavailable = unavailableNodes(pool);
  if (unavailable.length === 0) return [];
  const isLasting = !pool.paused && unavailable.some((node) => staysUnavailable(node, now));
  const names = { name: pool.name, nodes: shortListOf(unavailable, t) };
  return [
    {
      severity: isLasting ? 'warning' : 'info',
      title: isLasting
        ? t('MachineConfigPool {{name}} cannot finish an update because of {{nodes}}', names)
        : t('MachineConfigPool {{name}} would have to wait for {{nodes}}', names),
      detail: sentences(
        maxUnavailableSentence(pool, unavailable, context),
        unavailable.length >= pool.maxUnavailable
          ? t('That leaves no room to update any other node.')
          : t('The other nodes would be updated, but an unavailable node is never started.'),
      ),
      resources: [...unavailable.map(nodeResource), poolResource(pool)],
      steps: unavailableNodeSteps(pool, unavailable, context).filter(
        ({ alternative }) => isLasting || !alternative,
      ),
      affects: unavailable.map(nodeResource),
    },
  ];
}

function withInvalidLimit(pool: PoolStatus, context: Context): Draft[] {
  if (pool.invalidMaxUnavailable === undefined || pool.total === 0) return [];
  return [
    {
      ...invalidLimitText(pool, context),
      severity: pool.paused ? 'info' : 'warning',
      resources: [poolResource(pool)],
      steps: [{ action: 'correct-max-unavailable', pool }],
    },
  ];
}

export const poolsWithoutRoom: Check = {
  id: 'next-pool-without-room',
  about:
    'A MachineConfigPool could not update all of its nodes, since some are cordoned or not ready, or its `maxUnavailable` is invalid.',
  scope: 'any',
  label: (t) => t('Node availability'),
  gaps: ({ basicGaps }) => [...basicGaps.nodes, ...basicGaps.pools],
  whyNotApplicable: needsPools,
  find: (context) =>
    context.update.pools.flatMap((pool) => [
      ...withInvalidLimit(pool, context),
      ...withUnavailableNodes(pool, context),
    ]),
};
