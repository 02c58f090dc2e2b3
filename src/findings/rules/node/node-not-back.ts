import { nodeResource } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { latest } from '../../../shared/time';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { downNodeAdvice, isReporting, readyEvidence } from '../../advice/nodes';
import { openSupportCase } from '../../advice/support';
import { affectedByDownNodes, affectedByStuckNodes } from '../../affected';
import { type Context, defineRule, gravest, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { downSince } from '../../node-outages';
import { shortListOf } from '../../phrases';

function severityOf({ config, pool }: NodeStatus, { update, now }: Context): Severity {
  const poolStart = update.pools.find(({ name }) => name === pool)?.startedAt;
  // No reboot is due before the drain ends.
  const grace = config.step === 'draining' ? GRACE.drain : GRACE.nodeDown;
  return severityAfter(grace, latest([config.readyChangedAt, poolStart]), now);
}

function titleOf(lost: readonly NodeStatus[], { t }: Context): string {
  const [count, nodes] = [lost.length, shortListOf(lost, t)];
  if (lost.every(({ phase }) => phase === 'draining'))
    return t('Nodes {{nodes}} went down during the drain', {
      count,
      nodes,
      defaultValue_one: 'Node {{nodes}} went down during the drain',
    });
  return lost.every(isReporting)
    ? t('Nodes {{nodes}} have not been ready since their reboot', {
        count,
        nodes,
        defaultValue_one: 'Node {{nodes}} has not been ready since its reboot',
      })
    : t('Nodes {{nodes}} did not return from their reboot', {
        count,
        nodes,
        defaultValue_one: 'Node {{nodes}} did not return from its reboot',
      });
}

/** Several machines do not break at once. Other pools can have other hardware, so their nodes prove nothing. */
function hasNoneReturned(lost: readonly NodeStatus[], { update }: Context): boolean {
  const rebooted = lost.filter(({ phase }) => phase !== 'draining');
  const pools = new Set(rebooted.map(({ pool }) => pool));
  return (
    rebooted.length > 1 &&
    !update.nodes.some(({ pool, reached, config }) => pools.has(pool) && reached && config.ready)
  );
}

export const nodeNotBack = defineRule({
  id: 'node-not-back',
  about:
    'A node went down during its own update and has not returned. The cluster waits for it with no time limit.',
  find(context) {
    const { update, t } = context;
    const nodes = update.nodes.filter(
      (node) => isMoving(node) && !node.config.ready && severityOf(node, context) !== 'info',
    );
    // The steps are for one node, so they are for the one that needs most care.
    const first = nodes.find((node) => node.controlPlane) ?? nodes[0];
    if (!first) return [];

    const isCommon = hasNoneReturned(nodes, context);
    const { meaning, steps } = downNodeAdvice(first, context);
    const report = openSupportCase(
      t(
        'Do not let more nodes reboot: leave Max unavailable as it is, and open a support case with the journal of a failed boot.',
      ),
    );
    return [
      {
        severity: gravest(nodes.map((node) => severityOf(node, context))),
        title: titleOf(nodes, context),
        detail: sentences(
          isCommon &&
            t(
              'No node of their MachineConfigPools has come back from this update, so the new OS or its configuration is the likely cause, not the machines.',
            ),
          meaning,
          t('The MachineConfigPool waits for a node with no time limit, and reports nothing meanwhile.'),
          first.controlPlane && t('Until then the control plane has one node fewer.'),
        ),
        since: downSince(nodes),
        resources: nodes.map(nodeResource),
        steps: isCommon ? [...steps.slice(0, 4), report] : steps,
        evidence: nodes.slice(0, 3).map(readyEvidence),
        affects: [...affectedByDownNodes(nodes, context), ...affectedByStuckNodes(nodes, update)],
      },
    ];
  },
});
