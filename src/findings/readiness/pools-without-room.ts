import { nodeResource, poolResource } from '../../cluster/resource';
import { cordonManager } from '../../cluster/safeguards';
import { sentences } from '../../shared/format';
import { groupBy } from '../../shared/ordering';
import { isDown } from '../../update/health';
import type { NodeStatus } from '../../update/nodes';
import type { PoolStatus } from '../../update/pools';
import { downNodeAdvice, readyEvidence } from '../advice/nodes';
import { invalidLimitText } from '../advice/pools';
import { type Context, type Draft, namesOf } from '../finding';
import { maxUnavailableSentence, unavailableNodes, unavailableNodeSteps } from '../max-unavailable';
import { downSince } from '../node-outages';
import { listOf, shortListOf } from '../phrases';
import { hostedWithoutNodes } from '../rules/hosted/hosted-without-nodes';
import type { Check } from './check';

/** The autoscaler and SR-IOV finish by themselves, and so does a node that is joining. */
function staysUnavailable(status: NodeStatus, { update, now }: Context): boolean {
  const manager = cordonManager(status.node);
  const isHeld = manager
    ? manager === 'node-maintenance' || manager === 'remediation'
    : status.config.cordoned || status.config.ready;
  return isHeld || isDown(status, update, now);
}

function withUnavailableNodes(pool: PoolStatus, context: Context): Draft[] {
  const { t } = context;
  const unavailable = unavailableNodes(pool);
  if (unavailable.length === 0) return [];
  const isLasting = !pool.paused && unavailable.some((node) => staysUnavailable(node, context));
  const names = { name: pool.name, nodes: shortListOf(unavailable, t) };
  return [
    {
      severity: isLasting ? 'warning' : 'info',
      cannotBeAccepted: pool.controlPlane,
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

/** Those that no pool would wait for: in a paused pool or in none, or counted as failed. */
function otherDownNodes(told: readonly Draft[], context: Context): Draft[] {
  const { update, now, t } = context;
  const named = new Set(told.flatMap((draft) => (draft.severity === 'info' ? [] : namesOf(draft, 'Node'))));
  const down = update.nodes.filter((node) => isDown(node, update, now) && !named.has(node.name));
  return [...groupBy(down, ({ controlPlane }) => controlPlane)].map(([controlPlane, nodes]) => {
    const { meaning, steps } = downNodeAdvice(nodes[0], context);
    return {
      severity: 'warning',
      cannotBeAccepted: controlPlane,
      title: t('Nodes {{names}} are not ready', {
        count: nodes.length,
        names: listOf(nodes, t),
        defaultValue_one: 'Node {{names}} is not ready',
      }),
      detail: sentences(
        meaning,
        t('An update replaces pods on every node, and can stall at a node that is not ready.'),
      ),
      since: downSince(nodes),
      resources: nodes.map(nodeResource),
      steps,
      evidence: nodes.slice(0, 3).map(readyEvidence),
      affects: nodes.map(nodeResource),
    };
  });
}

function withInvalidLimit(pool: PoolStatus, context: Context): Draft[] {
  if (pool.invalidMaxUnavailable === undefined || pool.total === 0) return [];
  return [
    {
      ...invalidLimitText(pool, context),
      severity: pool.paused ? 'info' : 'warning',
      cannotBeAccepted: pool.controlPlane,
      resources: [poolResource(pool)],
      steps: [{ action: 'correct-max-unavailable', pool }],
    },
  ];
}

export const poolsWithoutRoom: Check = {
  id: 'next-pool-without-room',
  about:
    'A node is down, or a hosted cluster has none; or a MachineConfigPool could not update all of its nodes, since some are cordoned or its `maxUnavailable` is invalid.',
  scope: 'any',
  label: (t) => t('Node availability'),
  gaps: ({ basicGaps }) => [...basicGaps.nodes, ...basicGaps.pools],
  find(context) {
    const ofPools = context.update.pools.flatMap((pool) => [
      ...withInvalidLimit(pool, context),
      ...withUnavailableNodes(pool, context),
    ]);
    const noNodes = hostedWithoutNodes
      .find(context)
      .map((draft): Draft => ({ ...draft, severity: 'warning' }));
    return [...ofPools, ...otherDownNodes(ofPools, context), ...noNodes];
  },
};
