import { isWorking } from '../../../cluster/node-config';
import { MACHINE_CONFIG_NAMESPACE } from '../../../cluster/queries';
import { nodeResource, resourceOf } from '../../../cluster/resource';
import { DAEMON, type NodeEvidence } from '../../../evidence/nodes';
import type { FaultyPod } from '../../../evidence/pod-faults';
import { sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { earliest, latest, type Time } from '../../../shared/time';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { poolLastMoved } from '../../../update/pools';
import { ocOn } from '../../advice/commands';
import { readDaemonLog } from '../../advice/nodes';
import { graceFor, podFaultDetail, podFaultEvidence, podFaultSteps } from '../../advice/pods';
import { affectedByStuckNodes } from '../../affected';
import { type Context, defineRule, gravest, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';

interface Outage {
  node: NodeStatus;
  fault: FaultyPod | undefined;
  since: Time;
  severity: Severity;
}

function outageOn(
  { node, pods, daemon, daemonFault: fault }: NodeEvidence,
  { update, now }: Context,
): Outage[] {
  if (!isMoving(node) || !node.config.ready || pods.items.length === 0) return [];
  const pool = update.pools.find(({ name }) => name === node.pool);
  // A daemon that is missing altogether shows as a node that was picked and never began.
  const isMissing =
    !daemon && node.config.step === 'starting' && !isWorking(node.node) && pods.state === 'ready';
  if (!fault && !isMissing) return [];
  // The pod is unready all through a reboot, so only the time since the node's return counts.
  const since = latest([
    fault ? fault.since : pool && poolLastMoved(pool),
    pool?.startedAt,
    node.config.readyChangedAt,
  ]);
  const severity = severityAfter(fault ? graceFor(fault) : GRACE.waitingPod, since, now);
  return severity === 'info' ? [] : [{ node, fault, since, severity }];
}

export const nodeDaemonDown = defineRule({
  id: 'node-daemon-down',
  about: 'The machine config daemon is not running on a node whose turn has come.',
  find(context) {
    const { update, t } = context;
    const outages = [...context.evidence.nodes.values()].flatMap((node) => outageOn(node, context));
    return [...groupBy(outages, ({ fault }) => fault?.type).values()].map((group) => {
      const [{ node, fault }] = group;
      const nodes = group.map((outage) => outage.node);
      const pods = group.flatMap((outage) => outage.fault?.pod ?? []);
      return {
        severity: gravest(group.map(({ severity }) => severity)),
        title: t('The machine config daemon is not running on nodes {{nodes}}', {
          count: nodes.length,
          nodes: shortListOf(nodes, t),
          defaultValue_one: 'The machine config daemon is not running on node {{nodes}}',
        }),
        detail: sentences(
          t("The daemon carries out a node's update, so the node cannot be updated without it."),
          fault ? podFaultDetail(fault, t) : t('The node has no such pod.'),
        ),
        since: earliest(group.map(({ since }) => since)),
        resources: [...nodes.map(nodeResource), ...pods.map((pod) => resourceOf('Pod', pod))],
        steps: fault
          ? podFaultSteps(fault, t)
          : [
              readDaemonLog(node, context),
              {
                text: t('Read why the DaemonSet has no pod there'),
                command: ocOn('describe', {
                  kind: 'DaemonSet',
                  name: DAEMON,
                  namespace: MACHINE_CONFIG_NAMESPACE,
                }),
              },
            ],
        evidence: fault && podFaultEvidence(fault),
        affects: [...affectedByStuckNodes(nodes, update), ...pods.map((pod) => resourceOf('Pod', pod))],
      };
    });
  },
});
