// Failures that the machine config daemon reports on its node.
import type { HoldPoint, NodePlan } from '../plan/plan';
import { componentImage } from '../releases';
import { type AlertPlan, named } from '../scene/scene';
import { after } from '../spans';
import { type FaultDefinition, GRACE } from './fault';
import { PULL_ERRORS } from './pull-errors';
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

const failedRebase = (name: string, title: string, error: string): Failure => ({
  name,
  title,
  step: 'apply',
  message: (_, { next }) =>
    `failed to update OS to ${next}: error running rpm-ostree rebase --experimental ostree-unverified-registry:${next}: error: Creating importer: ${error}\n: exit status 1`,
  alert: PIVOT_ALERT,
});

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
  failedRebase(
    'os-image-pull',
    'A node cannot pull its OS image',
    'pinging container registry registry.example.com: i/o timeout',
  ),
  failedRebase('os-image-unsigned', "A node's policy rejects its OS image", PULL_ERRORS.unsigned),
  failedRebase('os-image-unauthorized', 'A node may not pull its OS image', PULL_ERRORS.unauthorized),
  failedRebase(
    'root-disk-full',
    "A node's disk has no room for its OS image",
    'Writing content object: No space left on device',
  ),
  {
    name: 'os-package-conflict',
    title: 'A layered package does not fit the new OS',
    step: 'apply',
    message: () =>
      'error running rpm-ostree update --install libreswan: error: Could not depsolve transaction; 1 problem detected:\n Problem: conflicting requests\n  - nothing provides libunbound.so.2 needed by libreswan-4.6-3.el9.x86_64\n: exit status 1',
    alert: PIVOT_ALERT,
  },
  {
    name: 'kernel-argument-missing',
    title: 'A node lacks kernel arguments that its config lists',
    step: 'validate',
    message: ({ pool }) =>
      `unexpected on-disk state validating against ${pool.newConfig}: missing expected kernel arguments: [nosmt hugepages=16]`,
  },
  {
    name: 'host-file-unreadable',
    title: 'The daemon cannot read a file on its node',
    step: 'daemon',
    message: () => 'open /etc/machine-config-daemon/currentconfig: permission denied',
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
  inject(healthy, at) {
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

export const NODE_FAILURES = FAILURES.map(failedNode);
