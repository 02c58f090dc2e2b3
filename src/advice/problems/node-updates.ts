import { logPath, podsPath } from '../../cluster/console-paths';
import { MACHINE_CONFIG_NAMESPACE } from '../../cluster/queries';
import { resourceOf } from '../../cluster/resource';
import { DAEMON, poolOfNode, readNodes } from '../../diagnosis/detect/node/evidence';
import type { NODE_UPDATE_DETECTORS } from '../../diagnosis/detect/node/problems';
import { sentences } from '../../shared/format';
import type { Translate } from '../../shared/translate';
import type { NodeStatus } from '../../update/nodes';
import type { Context } from '../actions/action';
import { oc, ocNodeLog, ocOn, ocOnHost } from '../commands';
import { onHost } from '../errors/entry';
import { readFinalizeJournal } from '../errors/hosts';
import { changeNodeConfig, fixWhatLogNames, inspect, type Step } from '../steps';
import type { Advice, Advise, Explanation } from './advice';
import { mostDelicate, nodeNames } from './node-health';

type FailedNodeId = Exclude<keyof typeof NODE_UPDATE_DETECTORS, 'node-stalled'>;

export function readDaemonLog(node: NodeStatus, context: Context): Step {
  const { update, t } = context;
  const { name, pool = '' } = node;
  const text = t('Read the log of the machine config daemon on {{name}}', { name });
  // A NodePool runs a daemon only while it updates that node in place.
  const inPlace = { kind: 'Pod', namespace: `${pool}-upgrade`, name: `${DAEMON}-${name}` };
  if (poolOfNode(node, update)?.nodePool === 'InPlace')
    return { text, command: ocOn('logs', inPlace, '--tail=100') };
  const daemon = readNodes(context).get(name)?.daemon;
  const pod = daemon && resourceOf('Pod', daemon);
  if (pod) return { text, url: logPath(pod, DAEMON), command: ocOn('logs', pod, '-c', DAEMON, '--tail=100') };
  const selectors = ['-l', `k8s-app=${DAEMON}`, `--field-selector=spec.nodeName=${name}`];
  const command = oc('-n', MACHINE_CONFIG_NAMESPACE, 'get', 'pods', ...selectors);
  return { text: t('Find the machine config daemon on {{name}}, and read its log', { name }), command };
}

export function readControllerLog(text: string): Step {
  const controller = {
    kind: 'Deployment',
    name: 'machine-config-controller',
    namespace: MACHINE_CONFIG_NAMESPACE,
  };
  const command = ocOn('logs', controller, '-c', controller.name, '--tail=100');
  return { text, url: podsPath(MACHINE_CONFIG_NAMESPACE), command };
}

export const checkController = (t: Translate): Step =>
  readControllerLog(t('Check that the controller runs, and read its log'));

export const revertConfig = (t: Translate): Step =>
  changeNodeConfig(
    t('Find the MachineConfig that made the change, and revert it'),
    oc('get', 'machineconfigs', '--sort-by=.metadata.creationTimestamp'),
  );

interface FailedNodes {
  count: number;
  nodes: string;
  /** The one that commands name, and the file or image that its reason names. */
  node: string;
  subject: string | undefined;
}

const failedNodes =
  (explain: (failed: FailedNodes, t: Translate) => Explanation): Advise<FailedNodeId> =>
  (lead, context) => {
    const { all, t } = context;
    const cause = mostDelicate(lead, all);
    const { node, subject } = cause;
    const advice = explain({ count: all.length, nodes: nodeNames(context), node: node.name, subject }, t);
    const steps = [readDaemonLog(node, context), ...(advice.steps ?? [])];
    return { otherwise: [repairByLog(t)], ...advice, steps, cause, repairs: node.name };
  };

const repairByLog = (t: Translate): Step => ({ action: 'repair-host', ...fixWhatLogNames(t) });

export const NODE_UPDATE_ADVICE: Advice<keyof typeof NODE_UPDATE_DETECTORS | 'node-daemon-down'> = {
  'node-daemon-down'({ node, fault }, context) {
    const { all, t } = context;
    const daemonSet = { kind: 'DaemonSet', name: DAEMON, namespace: MACHINE_CONFIG_NAMESPACE };
    return {
      title: t('The machine config daemon is not running on nodes {{nodes}}', {
        count: all.length,
        nodes: nodeNames(context),
        defaultValue_one: 'The machine config daemon is not running on node {{nodes}}',
      }),
      detail: sentences(
        t("The daemon carries out a node's update, so the node cannot be updated without it."),
        !fault && t('The node has no such pod.'),
      ),
      otherwise: [
        readDaemonLog(node, context),
        inspect(t('Read why the DaemonSet has no pod there'), daemonSet),
      ],
    };
  },

  'node-file-changed': failedNodes(({ count, nodes, node, subject: file }, t) => ({
    title: t('A changed file stops the update of nodes {{nodes}}', {
      count,
      nodes,
      defaultValue_one: 'A changed file stops the update of node {{nodes}}',
    }),
    detail: file
      ? t('{{file}} on the host differs from its MachineConfig, and the daemon will not overwrite it.', {
          file,
        })
      : t('A file on the host differs from its MachineConfig, and the daemon will not overwrite it.'),
    otherwise: [
      {
        action: 'repair-host',
        text: t('Look at the file, and restore the content and mode that its MachineConfig gives it'),
        command: file && ocOnHost(node, 'ls', '-l', file),
      },
      {
        action: 'force-daemon',
        node,
        text: t(
          'As a last resort, have the daemon apply its configuration again. The change is overwritten, and the node reboots.',
        ),
      },
    ],
  })),

  'node-wrong-os': failedNodes(({ count, nodes, node, subject: image }, t) => ({
    title: t('The wrong OS image booted on nodes {{nodes}}', {
      count,
      nodes,
      defaultValue_one: 'The wrong OS image booted on node {{nodes}}',
    }),
    detail: image
      ? t('The node should run {{image}}, which was likely not finalized before the reboot.', { image })
      : t('The new image was likely not finalized before the reboot.'),
    otherwise: [...readFinalizeJournal(node, t), repairByLog(t)],
    last: [
      {
        action: 'force-daemon',
        node,
        text: t(
          'Then have the daemon apply its configuration again, which it does not do by itself. The node reboots',
        ),
      },
    ],
  })),

  'node-os-update-failed': failedNodes(({ count, nodes, node, subject: image }, t) => ({
    title: t('The OS update failed on nodes {{nodes}}', {
      count,
      nodes,
      defaultValue_one: 'The OS update failed on node {{nodes}}',
    }),
    detail: image
      ? t('The node cannot pull or apply {{image}}. It keeps trying.', { image })
      : t('The node cannot pull or apply its new OS image. It keeps trying.'),
    steps: [{ text: t("Read rpm-ostree's log on the node"), command: ocNodeLog(node, 'rpm-ostreed') }],
  })),

  'node-config-unreconcilable': failedNodes(({ count, nodes }, t) => ({
    title: t('A MachineConfig cannot be applied to nodes {{nodes}}', {
      count,
      nodes,
      defaultValue_one: 'A MachineConfig cannot be applied to node {{nodes}}',
    }),
    detail: t('It holds a change that a running node cannot take.'),
    otherwise: [revertConfig(t)],
  })),

  'node-reboot-failed': failedNodes(({ count, nodes, node }, t) => ({
    title: t('The reboot command failed on nodes {{nodes}}', {
      count,
      nodes,
      defaultValue_one: 'The reboot command failed on node {{nodes}}',
    }),
    detail: t('The new configuration is in place, but the host refused to reboot.'),
    otherwise: [
      {
        action: 'repair-host',
        text: t("Read the host's journal, and remove what blocks the reboot"),
        command: ocOnHost(node, 'journalctl', '-b', '-p', 'warning', '-n', '100'),
      },
    ],
  })),

  'node-uncordon-failed': failedNodes(({ count, nodes }, t) => ({
    title: t('Nodes {{nodes}} were not uncordoned', {
      count,
      nodes,
      defaultValue_one: 'Node {{nodes}} was not uncordoned',
    }),
    detail: t('The machine config controller should uncordon a node within 10 minutes, and is not acting.'),
    otherwise: [checkController(t)],
  })),

  'node-failed': failedNodes(({ count, nodes }, t) => ({
    title: t('The update failed on nodes {{nodes}}', {
      count,
      nodes,
      defaultValue_one: 'The update failed on node {{nodes}}',
    }),
  })),

  'node-stalled'({ node }, context) {
    const { all, t } = context;
    const pull = onHost(
      node.name,
      t('See whether the pull of the OS image still advances'),
      'rpm-ostree',
      'status',
    );
    return {
      title: t('The update of nodes {{nodes}} may be stuck', {
        count: all.length,
        nodes: nodeNames(context),
        defaultValue_one: 'The update of node {{nodes}} may be stuck',
      }),
      detail: t(
        'A step that usually takes minutes has not ended, and no error is reported. The MachineConfigPool cannot finish until it does.',
      ),
      steps: [readDaemonLog(node, context), ...(node.phase === 'applying' ? pull : [checkController(t)])],
    };
  },
};
