import { conditionIf, conditionOf, conditionText } from '../../cluster/conditions';
import { logPath } from '../../cluster/console-paths';
import { errorIn } from '../../cluster/messages/errors';
import { MACHINE_CONFIG_NAMESPACE } from '../../cluster/queries';
import { nodeResource, resourceOf } from '../../cluster/resource';
import { DAEMON } from '../../evidence/nodes';
import { sentences } from '../../shared/format';
import type { Translate } from '../../shared/translate';
import { isMoving, type NodeStatus } from '../../update/nodes';
import type { Context, Step } from '../finding';
import { lookAtHost } from '../hosted';
import { oc, ocNodeLog, ocOn, ocOnHost } from './commands';
import { errorAdvice } from './errors';
import type { Advice } from './errors/advice';
import { readRuntimeLog } from './errors/pulls';
import { lookAt } from './operators';

export function readDaemonLog({ name, pool }: NodeStatus, { update, evidence, t }: Context): Step {
  // A NodePool runs a daemon only while it updates that node in place.
  if (pool && update.pools.some((one) => one.name === pool && one.nodePool === 'InPlace'))
    return {
      text: t('Read the log of the machine config daemon on {{name}}', { name }),
      command: ocOn(
        'logs',
        { kind: 'Pod', namespace: `${pool}-upgrade`, name: `${DAEMON}-${name}` },
        '--tail=100',
      ),
    };
  const pod = evidence.nodes.get(name)?.daemon;
  if (!pod) {
    const command = oc(
      '-n',
      MACHINE_CONFIG_NAMESPACE,
      'get',
      'pods',
      '-l',
      `k8s-app=${DAEMON}`,
      `--field-selector=spec.nodeName=${name}`,
    );
    return { text: t('Find the machine config daemon on {{name}}, and read its log', { name }), command };
  }
  const resource = resourceOf('Pod', pod);
  return {
    text: t('Read the log of the machine config daemon on {{name}}', { name }),
    url: logPath(resource, DAEMON),
    command: ocOn('logs', resource, '-c', DAEMON, '--tail=100'),
  };
}

export function readyEvidence({ name, node }: NodeStatus): string | undefined {
  const ready = conditionOf(node, 'Ready');
  return ready && `${name}: ${conditionText(ready)}`;
}

/** Ready=False comes from a kubelet that runs; Unknown from one that is silent. */
export const isReporting = ({ node }: NodeStatus): boolean =>
  conditionIf(node, 'Ready', 'False') !== undefined;

/** The label os_id does not tell: newer CoreOS calls itself rhel too. */
const isRhel = ({ node }: NodeStatus): boolean =>
  /^Red Hat Enterprise Linux (?!CoreOS)/.test(node.status?.nodeInfo?.osImage ?? '');

export const readKubeletLog = (name: string, t: Translate): Step => ({
  text: t("Read the kubelet's log on the node"),
  command: ocNodeLog(name, 'kubelet'),
});

export const silentNodeSteps = (t: Translate): Step[] => [
  {
    text: t(
      "Open the machine's console in your cloud, hypervisor or BMC, and see whether it has booted and has a network.",
    ),
  },
  {
    text: t(
      'If it answers SSH, read its journal with journalctl -b -u kubelet -u crio, and list its failed units with systemctl --failed.',
    ),
  },
];

export const restartMachine = (node: string, t: Translate): Step => ({
  action: 'restart-machine',
  node,
  text: t('If the machine is hung, restart it.'),
});

/** With two nodes, Pacemaker runs etcd, and power-cycles a node that it has lost. */
function readFencing({ controlPlane }: NodeStatus, { update, t }: Context): Step[] {
  const other = update.nodes.find((node) => node.controlPlane && node.config.ready);
  if (update.topology !== 'two-node' || !controlPlane || !other) return [];
  const text = t('See whether Pacemaker has fenced the node, and still runs etcd on {{name}}', {
    name: other.name,
  });
  return [{ text, command: ocOnHost(other.name, 'pcs', 'status') }];
}

function undoSteps(node: NodeStatus, t: Translate): Step[] {
  if (!isMoving(node) || node.phase === 'draining') return [];
  const text = isRhel(node)
    ? t(
        'If the kubelet or CRI-O is too old for the new configuration, update the RHEL node with the openshift-ansible upgrade playbook.',
      )
    : t(
        'If the new OS does not boot or has no network, choose the previous entry in the boot menu. Then read the failed boot with journalctl -b -1.',
      );
  return [{ action: 'restart-machine', node: node.name, text }];
}

export function downNodeAdvice(node: NodeStatus, context: Context): Advice {
  const { update, evidence, t } = context;
  const message = conditionIf(node.node, 'Ready', 'False')?.message;
  const advice = errorAdvice(errorIn(message, 'host'), { node: node.name }, t);
  const meaning = sentences(
    advice?.meaning,
    isRhel(node) &&
      t('Node {{name}} runs RHEL, not CoreOS: the cluster changes its configuration, but not its packages.', {
        name: node.name,
      }),
  );
  const look = lookAt(nodeResource(node), t);
  if (advice) return { meaning, steps: [look, ...advice.steps] };
  if (isReporting(node))
    return {
      meaning,
      steps: [look, readKubeletLog(node.name, t), readRuntimeLog(node.name, t), ...undoSteps(node, t)],
    };
  const requests = {
    text: t('Look for CertificateSigningRequests that await approval'),
    command: oc('get', 'csr'),
  };
  const last = evidence.certificates.gaps.length > 0 ? [requests] : [];
  return {
    meaning,
    steps: [
      ...(update.topology === 'hosted' ? [lookAtHost('NodePool', t)] : readFencing(node, context)),
      ...silentNodeSteps(t),
      ...undoSteps(node, t),
      restartMachine(node.name, t),
      ...last,
    ],
  };
}
