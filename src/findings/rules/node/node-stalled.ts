import { nodeResource } from '../../../cluster/resource';
import { earliest, latest, type Time } from '../../../shared/time';
import { isDraining } from '../../../update/draining';
import { stepStartedAt } from '../../../update/node-steps';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { isRollingNodes } from '../../../update/update';
import { ocOnHost } from '../../advice/commands';
import { readDaemonLog } from '../../advice/nodes';
import { readControllerLog } from '../../advice/pools';
import { affectedByStuckNodes } from '../../affected';
import { type Context, defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';

/** Since when the node has stood still, if that is for too long. Drains and nodes that are down have their own rules. */
function stillSince(node: NodeStatus, { update, evidence, now }: Context): Time {
  const { ready, cordonedAt, readyChangedAt } = node.config;
  const isLong = (since: Time): boolean => severityAfter(GRACE.stillPool, since, now) !== 'info';
  if (!isMoving(node) || !ready || isDraining(node) || (cordonedAt && !isLong(cordonedAt))) return undefined;
  const begun = stepStartedAt(node, update, evidence.nodes.get(node.name)?.records) ?? cordonedAt;
  const poolStart = update.pools.find(({ name }) => name === node.pool)?.startedAt;
  const since = begun && latest([begun, readyChangedAt, poolStart]);
  return isLong(since) ? since : undefined;
}

export const nodeStalled = defineRule({
  id: 'node-stalled',
  about:
    'A node is ready and has not failed, but has stood in one step for a long time, even while its pool goes on.',
  find(context) {
    const { update, now, t } = context;
    if (!isRollingNodes(update)) return [];
    const stalls = update.nodes.flatMap((node) => {
      const since = stillSince(node, context);
      return since === undefined ? [] : [{ node, since }];
    });
    const nodes = stalls.map(({ node }) => node);
    const [first] = nodes;
    if (!first) return [];
    const since = earliest(stalls.map((stall) => stall.since));
    return [
      {
        severity: severityAfter(GRACE.stillPool, since, now),
        title: t('The update of nodes {{nodes}} may be stuck', {
          count: nodes.length,
          nodes: shortListOf(nodes, t),
          defaultValue_one: 'The update of node {{nodes}} may be stuck',
        }),
        detail: t(
          'A step that usually takes minutes has not ended, and no error is reported. The MachineConfigPool cannot finish until it does.',
        ),
        since,
        resources: nodes.map(nodeResource),
        steps: [
          readDaemonLog(first, context),
          first.phase === 'applying'
            ? {
                text: t('See whether the pull of the OS image still advances'),
                command: ocOnHost(first.name, 'rpm-ostree', 'status'),
              }
            : readControllerLog(t('Check that the controller runs, and read its log')),
        ],
        affects: affectedByStuckNodes(nodes, update),
      },
    ];
  },
});
