import { minutesBetween, type Time } from '../shared/time';
import type { Severity } from './finding';

/** Minutes that a fault must last before it is a warning, and before the update counts as stuck. */
export interface Grace {
  warn: number;
  stuck: number;
  why: string;
}

export const GRACE = {
  hopeless: { warn: 0, stuck: 0, why: 'Waiting cannot help' },
  rejectedManifest: {
    warn: 2,
    stuck: 5,
    why: 'A new API or a restarting webhook rejects a manifest for a moment',
  },
  eviction: {
    warn: 3,
    stuck: 3,
    why: 'An eviction that is allowed takes effect on the first try, within 90 s',
  },
  failedNode: { warn: 3, stuck: 8, why: 'The daemon retries, and a failed pull often passes' },
  brokenPod: {
    warn: 5,
    stuck: 10,
    why: 'Pods crash or cannot pull for minutes while the API server or the network restarts',
  },
  pool: { warn: 5, stuck: 10, why: 'Rendering fails, and nodes stay cordoned, for moments between steps' },
  certificateRequest: {
    warn: 5,
    stuck: 10,
    why: 'Approval is automatic and takes seconds, but the approver itself gets drained',
  },
  waitingPod: {
    warn: 10,
    stuck: 15,
    why: 'A pod can wait for an image, a volume or a node that is rebooting',
  },
  drain: { warn: 10, stuck: 18, why: 'A replacement pod needs time to become ready, and a volume to detach' },
  managedBudget: {
    warn: 10,
    stuck: 40,
    why: 'An Operator moves a database primary within minutes of a cordon',
  },
  storageRecovery: {
    warn: 30,
    stuck: Infinity,
    why: 'Ceph copies data back after each node, for as long as that takes',
  },
  managedCordon: {
    warn: 30,
    stuck: 60,
    why: 'Another controller drains, and perhaps reboots, the node itself',
  },
  unavailableOperator: { warn: 10, stuck: 18, why: 'An operand with one replica is gone while it moves' },
  failing: {
    warn: 10,
    stuck: 20,
    why: 'The version operator reports errors at once, and most pass on its next try',
  },
  selfClearing: { warn: 15, stuck: Infinity, why: 'A backup or a deletion usually ends within 4 minutes' },
  degradedOperator: {
    warn: 20,
    stuck: 35,
    why: 'Restarts degrade operators for minutes; the cluster itself waits 40',
  },
  nodeDown: { warn: 25, stuck: 40, why: 'A bare metal reboot can take over 15 minutes' },
  slowDrain: {
    warn: 30,
    stuck: Infinity,
    why: 'With no blocker in sight, a drain may only have many pods to move',
  },
  silentOperator: { warn: 30, stuck: Infinity, why: "The cluster's own limit" },
  stillPool: { warn: 45, stuck: Infinity, why: 'Longer than a slow drain or a slow reboot' },
  osBuild: { warn: 45, stuck: Infinity, why: 'A build pulls, builds and pushes a whole OS image' },
  install: { warn: 60, stuck: 90, why: 'Most operators are unavailable for much of an installation' },
  silentMachineConfig: { warn: 90, stuck: Infinity, why: "The cluster's own limit for machine-config" },
} as const satisfies Record<string, Grace>;

/** Minutes after which a wait is no longer taken to be progressing unless its evidence has been read. */
export const USUAL_MINUTES = { drain: 4, step: 10, longestOperator: 15, reboot: 20 };

/** A rollout whose last step is more recent than this many minutes is advancing. */
export const ADVANCING_MINUTES = 15;

/** `undated` is for a fault whose start nothing records. */
export function severityAfter(
  { warn, stuck }: Grace,
  since: Time,
  now: number,
  undated: Severity = 'info',
): Severity {
  if (since === undefined) return stuck === 0 ? 'danger' : undated;
  const minutes = minutesBetween(since, now);
  if (minutes >= stuck) return 'danger';
  return minutes >= warn ? 'warning' : 'info';
}
