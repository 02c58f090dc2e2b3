import { isWindowsNode } from '../../../cluster/pool-membership';
import { nodeResource } from '../../../cluster/resource';
import { nameList, sentences } from '../../../shared/format';
import { latest } from '../../../shared/time';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { isApplying } from '../../../update/update';
import { downNodeAdvice, readyEvidence } from '../../advice/nodes';
import { affectedByDownNodes } from '../../affected';
import { type Context, defineRule, type Draft, namesOf } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { haltOf } from '../../max-unavailable';
import { downSince } from '../../node-outages';
import { listOf } from '../../phrases';
import { operatorsWaitingFor } from './waiting-operators';

function downNodes(nodes: [NodeStatus, ...NodeStatus[]], context: Context): Draft {
  const { update, now, t } = context;
  const [first] = nodes;
  const since = downSince(nodes);
  const holds = first.controlPlane && isApplying(update);
  const resources = [...nodes.map(nodeResource), ...operatorsWaitingFor(nodes, context)];
  const names = namesOf({ resources }, 'ClusterOperator');
  const { meaning, steps } = downNodeAdvice(first, context);
  return {
    severity: holds ? severityAfter(GRACE.nodeDown, latest([since, update.startedAt]), now) : 'info',
    title: t('Nodes {{names}} are not ready', {
      count: nodes.length,
      names: listOf(nodes, t),
      defaultValue_one: 'Node {{names}} is not ready',
    }),
    detail: sentences(
      t("This is not one of the update's own reboots."),
      meaning,
      nodes.some(({ pool }) => pool)
        ? t(
            'A node that is not ready counts against Max unavailable, and is the likely cause when cluster Operators report a missing pod.',
          )
        : t('A node that is not ready is the likely cause when cluster Operators report a missing pod.'),
      names.length > 0 &&
        t('These cluster Operators likely wait for it: {{names}}.', { names: nameList(names, t) }),
    ),
    since,
    resources,
    steps,
    evidence: nodes.slice(0, 3).map(readyEvidence),
    affects: [...affectedByDownNodes(nodes, context), ...resources],
  };
}

export const nodeNotReady = defineRule({
  id: 'node-not-ready',
  about:
    'A node that is not being updated is down. A worker is only a note, unless operators or a drain suffer from it.',
  find(context) {
    const { update } = context;
    if (update.stage === 'release' || update.kind === 'install') return [];
    // A node that halts its pool is told of there.
    const halting = new Set(
      update.pools.flatMap((pool) => {
        const halt = haltOf(pool, context);
        return halt && halt.severity !== 'info' ? halt.unavailable : [];
      }),
    );
    // A node with no config yet is only joining. One that no pool updates still runs the operators' pods.
    const down = update.nodes.filter(
      (node) =>
        !node.config.ready &&
        !isMoving(node) &&
        !isWindowsNode(node.node) &&
        (node.config.current !== undefined || update.topology === 'hosted') &&
        !halting.has(node),
    );
    return [true, false].flatMap((controlPlane) => {
      const [first, ...rest] = down.filter((node) => node.controlPlane === controlPlane);
      return first ? [downNodes([first, ...rest], context)] : [];
    });
  },
});
