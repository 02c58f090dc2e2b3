import { choiceAt } from '../dice';
import { certificateRequestTracks } from '../objects/certificate-requests';
import type { HoldPoint, NodePlan } from '../plan/plan';
import { componentImage } from '../releases';
import { MACHINE_CONFIG_DAEMON } from '../scene/daemon-sets';
import { VERSION_OPERATOR } from '../scene/deployments';
import { type AlertPlan, mastersOf, named, type Scene } from '../scene/scene';
import { after, covers, type Span } from '../spans';
import { type FaultDefinition, GRACE, type Grace } from './fault';
import { failNode, type Victim, victimNode } from './victim-node';

interface Failure {
  name: string;
  title: string;
  /** The step that fails, and the minute at which it does. */
  step: 'daemon' | 'apply' | 'validate' | 'uncordon';
  state?: 'Unreconcilable';
  message: (victim: Victim, osImages: { old: string; next: string }) => string;
  alert?: Pick<AlertPlan, 'labels' | 'summary' | 'runbook'>;
}

const FAILS_AT: Record<Failure['step'], (node: NodePlan) => number> = {
  daemon: ({ started }) => started + 0.1,
  apply: ({ drained }) => drained + 0.8,
  validate: ({ back }) => back + 0.2,
  // The daemon gives the controller ten minutes.
  uncordon: ({ uncordoning }) => uncordoning + 10,
};

const PIVOT_ALERT = {
  labels: { alertname: 'MCDPivotError', severity: 'warning' },
  summary: 'The OS update of a node failed.',
  runbook: 'machine-config-operator/MachineConfigDaemonPivotError',
};

const FAILURES: Failure[] = [
  {
    name: 'failed-node',
    title: 'A managed file was changed on a node',
    step: 'daemon',
    message: ({ pool }) =>
      `unexpected on-disk state validating against ${pool.oldConfig}: content mismatch for file "/etc/chrony.conf"`,
  },
  {
    name: 'file-mode-changed',
    title: "A managed file's mode was changed on a node",
    step: 'daemon',
    message: ({ pool }) =>
      `unexpected on-disk state validating against ${pool.oldConfig}: mode mismatch for file: "/etc/kubernetes/kubelet.conf"; expected: -rw-r--r--/420/0644; received: -rw-------/384/0600`,
  },
  {
    name: 'unreconcilable',
    title: 'A MachineConfig cannot be applied in place',
    step: 'daemon',
    state: 'Unreconcilable',
    message: ({ pool }) =>
      `can't reconcile config ${pool.oldConfig} with ${pool.newConfig}: ignition disks section contains changes: unreconcilable`,
  },
  {
    name: 'os-image-pull',
    title: 'A node cannot pull its OS image',
    step: 'apply',
    message: (_, { next }) =>
      `failed to update OS to ${next}: error running rpm-ostree rebase --experimental ostree-unverified-registry:${next}: error: Creating importer: pinging container registry registry.example.com: i/o timeout\n: exit status 1`,
    alert: PIVOT_ALERT,
  },
  {
    name: 'rpm-ostree-busy',
    title: 'rpm-ostree is busy on a node',
    step: 'apply',
    message: () =>
      'error running rpm-ostree cleanup -p: error: Transaction in progress: rebase\n: exit status 1',
    alert: PIVOT_ALERT,
  },
  {
    name: 'reboot-failed',
    title: 'A node refuses to reboot',
    step: 'apply',
    message: () => 'reboot command failed, something is seriously wrong',
    alert: {
      labels: { alertname: 'MCDRebootError', severity: 'critical' },
      summary: 'A node failed to reboot.',
      runbook: 'machine-config-operator/MachineConfigDaemonRebootError',
    },
  },
  {
    name: 'wrong-os-image',
    title: 'A node boots the wrong OS image',
    step: 'validate',
    message: ({ pool }, { old, next }) =>
      `unexpected on-disk state validating against ${pool.newConfig}: expected target osImageURL "${next}", have "${old}"; possible root cause: error: Installing kernel: No space left on device`,
  },
  {
    name: 'rendered-config-missing',
    title: "A node's rendered config is gone",
    step: 'daemon',
    message: ({ pool }) => `machineconfig.machineconfiguration.openshift.io "${pool.oldConfig}" not found`,
  },
  {
    name: 'uncordon-failed',
    title: 'A node is never uncordoned',
    step: 'uncordon',
    message: ({ node }) =>
      `failed to uncordon node: ${node.name} after 10 minutes. Please see machine-config-controller logs for more information`,
  },
];

const failedNode = ({ name, title, step, state, message, alert }: Failure): FaultDefinition => ({
  name,
  title,
  grace: GRACE.failure,
  within: 'pool',
  strike(healthy, at) {
    const victim = victimNode(healthy, at);
    const { node } = victim;
    const start = FAILS_AT[step](node);
    const point: HoldPoint = `${step}/${node.name}`;
    return {
      start,
      // Any degraded pool keeps machine-config from finishing.
      holds: {
        [point]: node.started,
        ...(step !== 'daemon' && { [`spare-lane/${victim.pool.name}`]: start }),
        'operator/machine-config': start,
      },
      show(scene, span) {
        const old = componentImage(scene.origin, 'rhel-coreos');
        const next = componentImage(scene.targets.at(-1)?.release ?? scene.origin, 'rhel-coreos');
        failNode(named(scene.nodes, node.name), span, message(victim, { old, next }), state);
        if (alert)
          scene.alerts.push({ ...after(5, span), ...alert, labels: { ...alert.labels, node: node.name } });
        return [`Node/${node.name}`];
      },
    };
  },
});

/** A node that is lost from the moment at which it reboots. */
const lostNode = (
  name: string,
  title: string,
  grace: Grace | null,
  show: (scene: Scene, node: NodePlan, span: Span) => string[],
): FaultDefinition => ({
  name,
  title,
  grace,
  within: 'pool',
  strike(healthy, at) {
    const { node } = victimNode(healthy, at);
    return {
      start: node.rebooted,
      holds: { [`boot/${node.name}`]: node.rebooted },
      show: (scene, span) => [`Node/${node.name}`, ...show(scene, node, span)],
    };
  },
});

const daemonNotRunning: FaultDefinition = {
  name: 'daemon-not-running',
  title: "A node's machine config daemon is not running",
  grace: GRACE.failure,
  within: 'pool',
  strike(healthy, at) {
    const {
      node: { name, started },
    } = victimNode(healthy, at);
    return {
      start: started,
      holds: { [`daemon/${name}`]: started },
      show(scene, span) {
        const pods = named(scene.daemonSets, MACHINE_CONFIG_DAEMON).pods.filter(
          (pod) => pod.node.name === name && covers({ from: pod.created, until: pod.gone }, started),
        );
        for (const pod of pods) pod.problem = { ...span, kind: 'crash-loop' };
        return [`Node/${name}`, ...pods.map((pod) => `Pod/${pod.name}`)];
      },
    };
  },
};

const silentNode: FaultDefinition = {
  name: 'silent-node',
  title: "A worker's OS update hangs without an error",
  grace: GRACE.silentNode,
  within: 'worker-pool',
  strike(healthy, at) {
    const { name, drained } = victimNode(healthy, at, ({ pool }) => !pool.controlPlane).node;
    return { start: drained, holds: { [`apply/${name}`]: drained }, show: () => [`Node/${name}`] };
  },
};

/** kube-apiserver needs every master. The version operator is spared, so that the status stays fresh. */
const masterLost: FaultDefinition = {
  name: 'master-lost',
  title: 'A control plane node is lost while operators update',
  grace: GRACE.notBack,
  strike(healthy, at) {
    const { deployed } = choiceAt(
      named(healthy.operators, 'kube-apiserver').runs,
      1,
      'kube-apiserver update',
    );
    return {
      start: deployed,
      holds: { 'operator/kube-apiserver': deployed },
      show(scene, span) {
        const host = named(scene.deployments, VERSION_OPERATOR).pods.findLast(
          ({ created }) => created <= deployed,
        );
        const node = choiceAt(
          mastersOf(scene).filter((master) => master !== host?.node),
          at,
          'spare master',
        );
        node.notReady.push(span);
        return [`Node/${node.name}`];
      },
    };
  },
};

export const NODE_FAULTS: FaultDefinition[] = [
  lostNode('node-not-back', 'A node does not come back from its reboot', GRACE.notBack, () => []),
  lostNode(
    'certificate-requests',
    "A node's certificate requests await approval",
    null,
    (scene, node, span) => {
      const tracks = certificateRequestTracks(scene, node.name, { from: node.back, until: span.until });
      scene.extras.push(...tracks);
      return tracks.slice(0, 1).map((track) => `CertificateSigningRequest/${track.name}`);
    },
  ),
  masterLost,
  daemonNotRunning,
  silentNode,
  ...FAILURES.map(failedNode),
];
