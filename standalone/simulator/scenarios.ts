import { faultNamed } from './faults';
import type { NodePoolSpec } from './node-pool-rollout';
import type { Plan } from './plan/plan';
import { planUpdate } from './plan/plan-update';
import { type ClusterSpec, settingsOf } from './spec';

export interface Scenario {
  id: string;
  title: string;
  spec: ClusterSpec;
  /** The minute that shows it best. */
  showAt: number;
}

const BASE: ClusterSpec = { seed: 7 };
/**
 * The `at` of each fault's scenario. It picks image-registry among the operators, and a node in the middle of
 * a pool.
 */
const USUAL_PLACE = 0.44;
const PLACES: Record<string, number> = {
  'node-not-back': 0.15,
  'failed-node': 0.6,
  'image-pull': 0.37,
  'operator-degraded': 0.28,
};
const USUAL_WAIT = 25;
const WAITS: Record<string, number> = {
  'silent-operator': 38,
  'operator-degraded': 45,
  'job-failed': 45,
  'node-not-back': 50,
  'master-lost': 50,
  'silent-node': 50,
  'certificate-requests': 50,
  'daemon-set-stuck': 45,
  'ceph-osd-down': 65,
  'sriov-pause': 65,
  'admin-ack': 6,
  'etcd-backup': 1,
  'etcd-backup-old-form': 1,
  'silent-machine-config': 98,
  'retarget-refused': 5,
};

const tenths = (minute: number): number => Math.round(minute * 10) / 10;

function healthy(
  id: string,
  title: string,
  changes: Partial<ClusterSpec>,
  showAt: (plan: Plan) => number,
): Scenario {
  const spec = { ...BASE, ...changes };
  return { id, title, spec, showAt: tenths(showAt(planUpdate(settingsOf(spec)))) };
}

function faulty(name: string, id = name): Scenario {
  const fault = faultNamed(name);
  const at = PLACES[name] ?? USUAL_PLACE;
  const plain = { ...BASE, fault: { name, at } };
  const spec = fault.requires?.(plain) ?? plain;
  const { start } = fault.inject(planUpdate(settingsOf(spec)), at);
  return { id, title: fault.title, spec, showAt: tenths(start + (WAITS[name] ?? USUAL_WAIT)) };
}

const idle = (id: string, title: string, hazards: string[]): Scenario =>
  healthy(id, title, { kind: 'idle', hazards }, () => 0);

const nodesRolling = ({ poolsTargeted }: Plan): number => poolsTargeted + 12;
const workers = { name: 'worker', nodes: 6 };

const FIRST: Scenario[] = [
  healthy('healthy', 'A healthy update', {}, nodesRolling),
  faulty('silent-operator'),
  faulty('admin-ack', 'refused-release'),
  faulty('etcd-backup'),
  healthy('multi-arch', 'A migration to multi-architecture', { kind: 'multi-arch' }, nodesRolling),
  faulty('failed-node'),
  healthy(
    'paused-pool',
    'Workers paused on purpose',
    { pools: [{ ...workers, paused: true }] },
    (plan) => plan.controlPlaneDone + 10,
  ),
  healthy('single-node', 'A single node', { topology: 'single-node' }, (plan) => plan.poolsTargeted + 1),
  idle('idle', 'An idle cluster', []),
];

// Every scenario is also a test in a browser and on a real API server, so most variants of a fault have none.
// prettier-ignore
const PREVIEWED_FAULTS = [
  'silent-machine-config', 'crash-loop', 'image-pull', 'unschedulable', 'stuck-creating', 'never-ready',
  'daemon-set-stuck', 'operator-degraded', 'operator-unavailable', 'routes-down', 'operand-crash-loop',
  'pod-network-down', 'wrong-scc', 'job-failed', 'overlay-drops-traffic',
  'drain-blocked', 'replicas-never-ready', 'two-budgets', 'finalizer', 'webhook', 'unmigratable-vm',
  'migration-no-target', 'ceph-osd-down', 'sriov-pause',
  'node-not-back', 'certificate-requests', 'master-lost', 'daemon-not-running', 'silent-node',
  'file-mode-changed', 'unreconcilable', 'os-image-pull', 'rpm-ostree-busy', 'reboot-failed', 'wrong-os-image',
  'rendered-config-missing', 'uncordon-failed',
  'halted-by-cordon', 'halted-by-unready-node', 'render-failure', 'image-build-failed', 'master-paused',
  'two-custom-pools', 'controller-down',
  'unsigned-release', 'release-pod-failing', 'invalid-request', 'ignored-request', 'etcd-backup-old-form',
  'manifest-rejected', 'overrides', 'retarget-refused', 'version-operator-down',
];

const LARGE: Partial<ClusterSpec> = {
  pools: [
    { name: 'worker', nodes: 200, maxUnavailable: '10%' },
    { name: 'infra', nodes: 6 },
    { name: 'gpu', nodes: 44, maxUnavailable: 4 },
  ],
  windowsNodes: 1,
};

const NODE_POOLS: [id: string, title: string, NodePoolSpec][] = [
  ['hosted-in-place', 'A NodePool that updates in place', { upgradeType: 'InPlace', nodes: 5 }],
  ['hosted-replace', 'A NodePool that replaces its nodes', { upgradeType: 'Replace', nodes: 5 }],
  [
    'hosted-blocked-drain',
    'A NodePool whose drain is blocked',
    { upgradeType: 'Replace', nodes: 5, blockedAt: 1 },
  ],
];

export const SCENARIOS: readonly Scenario[] = [
  ...FIRST,
  ...PREVIEWED_FAULTS.map((name) => faulty(name)),
  healthy('hosted', 'A hosted control plane', { topology: 'hosted' }, (plan) => plan.controlPlaneDone / 2),
  ...NODE_POOLS.map(([id, title, nodePool]) =>
    healthy(id, title, { topology: 'hosted', kind: 'idle', nodePool }, () => 20),
  ),
  healthy('compact', 'A compact cluster', { topology: 'compact' }, nodesRolling),
  healthy('arbiter', 'Two masters and an arbiter', { topology: 'arbiter' }, (plan) => plan.poolsTargeted + 5),
  healthy('install', 'An install', { kind: 'install' }, () => 12),
  healthy(
    'retarget',
    'A new target midway',
    { kind: 'retarget' },
    (plan) => (plan.targets[1]?.accepted ?? 0) + 2,
  ),
  healthy('config-rollout', 'A config rollout', { kind: 'config-rollout' }, nodesRolling),
  healthy(
    'layered',
    'A pool that builds its OS image',
    { pools: [{ ...workers, layered: true }] },
    (plan) => plan.poolsTargeted + 4,
  ),
  healthy('large', '250 workers in three pools', LARGE, (plan) => plan.poolsTargeted + 30),
  healthy(
    'paused-and-resumed',
    'Workers paused midway, and resumed',
    { pools: [{ ...workers, pause: { after: 10, lasts: 45 } }] },
    (plan) => plan.poolsTargeted + 35,
  ),
  healthy(
    'control-plane-only',
    'Halfway through a control-plane-only update',
    { channel: 'eus-4.22', pools: [{ ...workers, paused: true }] },
    (plan) => plan.controlPlaneDone + 10,
  ),
  healthy(
    'blocker-ahead',
    'A budget will stop a node whose turn has not come',
    { fault: { name: 'drain-blocked', at: USUAL_PLACE } },
    () => 25,
  ),
  idle('idle-not-ready', 'An idle cluster that is not ready to update', [
    'admin-ack',
    'impossible-budget',
    'cordoned-node',
  ]),
  idle('idle-drains-blocked', 'An idle cluster whose drains will block', [
    'spent-budget',
    'two-budgets',
    'unmigratable-vm',
    'bare-pod',
  ]),
  idle('idle-target-blocked', 'An idle cluster that is not ready for its next minor', [
    'add-on-cap',
    'removed-api',
    'known-risk',
    'unpaused-health-check',
  ]),
];
