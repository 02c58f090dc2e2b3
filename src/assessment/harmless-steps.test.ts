// No action is offered while one of its conditions is false or unread, on seeded simulated clusters.
import { expect, it } from 'vitest';
import { FAULTS } from '../../standalone/simulator/faults';
import { HAZARDS } from '../../standalone/simulator/faults/hazards';
import { seededRandom } from '../../standalone/simulator/random';
import { type ClusterSpec, simulate } from '../../standalone/simulator/simulate';
import { windowAdvice } from '../advice/closing-window';
import { withSymptoms } from '../diagnosis/link';
import { poolRows } from './rows';
import { harmOf, type Manifest } from './testing/harm-oracle';
import { diagnoseAt } from './testing/simulated';
import { sweptSeeds } from './testing/sweep';

const MC = 'machineconfiguration.openshift.io';
const OWNER = [{ apiVersion: 'example.com/v1', kind: 'Shop', name: 'shop', controller: true }];

function set(object: Manifest, type: string, status: string, message = '') {
  const found = object.status.conditions.find((condition: Manifest) => condition.type === type);
  Object.assign(found, { status, message });
}

function finish(node: Manifest, ready: string) {
  const { annotations = {} } = node.metadata;
  if (annotations[`${MC}/state`] !== 'Working') return;
  const config = annotations[`${MC}/desiredConfig`];
  const done = {
    state: 'Done',
    currentConfig: config,
    desiredDrain: '',
    lastAppliedDrain: '',
    'post-config-action': '',
  };
  for (const [key, value] of Object.entries(done)) annotations[`${MC}/${key}`] = value;
  node.spec.unschedulable = ready === 'True';
  set(node, 'Ready', ready);
}

/** A second fault. It edits a copy of each object of its kind, and returns false to take the object away. */
type Twist = [kind: RegExp, edit: (object: Manifest, master: string) => unknown];

const TWISTS: Record<string, Twist[]> = {
  nothing: [],
  'a control plane node is down': [
    [/^Node$/, (node, master) => void (node.metadata.name === master && set(node, 'Ready', 'Unknown'))],
  ],
  'a control plane node was deleted': [[/^Node$/, (node, master) => node.metadata.name !== master]],
  'an etcd member is unhealthy': [
    [
      /^ClusterOperator$/,
      (operator, master) =>
        void (
          operator.metadata.name === 'etcd' && set(operator, 'Degraded', 'True', `${master} is unhealthy`)
        ),
    ],
  ],
  'the updated nodes are down': [
    [
      /^Node$/,
      (node) => {
        const { annotations, name } = node.metadata;
        if (annotations?.[`${MC}/state`] === 'Done' && name.endsWith('-0')) set(node, 'Ready', 'False');
      },
    ],
  ],
  'the rebooted nodes are done, and not ready': [[/^Node$/, (node) => finish(node, 'False')]],
  'the rebooted nodes are done, and cordoned': [[/^Node$/, (node) => finish(node, 'True')]],
  'every node is in maintenance': [
    [/^Node$/, (node) => (node.spec.taints = [...(node.spec.taints ?? []), { key: 'medik8s.io/drain' }])],
  ],
  'no worker is a node': [[/^Node$/, (node) => !node.metadata.name.startsWith('worker-')]],
  'no pod has a controller': [[/^Pod$/, (pod) => delete pod.metadata.ownerReferences]],
  'an Operator owns every safeguard': [
    [/Budget$|WebhookConfiguration$/, (object) => (object.metadata.ownerReferences ??= OWNER)],
    [
      /^MachineConfigPool$/,
      (pool) =>
        pool.spec.paused
          ? (pool.metadata.annotations = { 'sriovnetwork.openshift.io/state': 'Paused' })
          : undefined,
    ],
  ],
};

/** The simulator has no fencing, so this takes the arbiter away from two control plane nodes. */
const TWO_NODES: Twist[] = [
  [/^(Node|MachineConfigPool)$/, (object) => !object.metadata.name.startsWith('arbiter')],
  [/^Infrastructure$/, (object) => (object.status.controlPlaneTopology = 'DualReplica')],
];

const TOPOLOGIES = ['ha', 'arbiter', 'two-node', 'single-node', 'hosted'];
const HIDDEN = [
  ['Node'],
  ['ClusterOperator'],
  ['Pod'],
  ['Infrastructure', 'MachineConfigPool', 'ClusterOperator'],
];

function twisted(objects: readonly Manifest[], twists: Twist[], master: string) {
  return objects.flatMap((object) => {
    const edits = twists.filter(([kind]) => kind.test(object.kind));
    const copy = edits.length > 0 ? structuredClone(object) : object;
    return edits.every(([, edit]) => edit(copy, master) !== false) ? [copy] : [];
  });
}

/** Many faults cannot happen on some topology or pool, and are then injected into a cluster on which they can. */
function simulationOf(spec: ClusterSpec, topology: string, on: string | undefined) {
  const fault = spec.fault && { ...spec.fault, on };
  const pools = topology === 'single-node' ? [] : spec.pools;
  try {
    const shape = topology === 'two-node' ? 'arbiter' : topology;
    const simulation = simulate({ ...spec, topology: shape, pools, fault });
    if (fault && simulation.faultStart === null) throw new Error('The fault is never injected');
    return { simulation, shape: topology === 'two-node' ? TWO_NODES : [] };
  } catch {
    return { simulation: simulate(spec), shape: [] };
  }
}

const seen = { offered: new Set<string>(), withheld: new Set<string>() };

async function harmsIn(
  spec: ClusterSpec,
  topology: string,
  on: string | undefined,
  variants: [string, string[]][],
) {
  const { simulation, shape } = simulationOf(spec, topology, on);
  const minute = simulation.faultStart === null ? 1 : simulation.faultStart + 47;
  const master = seededRandom(spec.seed).pick('master', ['master-0', 'master-1']);
  const harms = [];
  for (const [twist, hidden] of variants) {
    const edit = (objects: readonly Manifest[]) => twisted(objects, [...shape, ...TWISTS[twist]!], master);
    const diagnosis = await diagnoseAt(simulation, minute, (source, { kind }) =>
      hidden.includes(kind)
        ? { state: 'forbidden', items: [] }
        : { ...source, items: edit(source.items.map((item) => ({ ...item, kind }))) },
    );
    const world = { objects: edit(simulation.objectsAt(minute)), hidden };
    const advice = [
      ...[...diagnosis.findings, ...(diagnosis.preflight?.findings ?? [])]
        .flatMap((finding) => withSymptoms(finding))
        .flatMap((finding) => [finding, ...(finding.parts ?? [])]),
      ...[windowAdvice(diagnosis), ...poolRows(diagnosis, []).map(({ speedUp }) => speedUp)].map((one) => ({
        steps: one?.steps ?? [],
        resources: [],
      })),
    ];
    for (const { steps, resources } of advice)
      for (const step of steps) {
        if (step.action) seen[step.withheld ? 'withheld' : 'offered'].add(step.action);
        const harm = harmOf(step, resources, world);
        if (harm)
          harms.push(`${topology}, ${twist}, without [${hidden}]: ${harm}: ${step.command ?? step.text}`);
      }
  }
  return harms;
}

const EVERY_VARIANT: [string, string[]][] = [
  ...Object.keys(TWISTS).map((twist): [string, string[]] => [twist, []]),
  ...HIDDEN.map((kinds): [string, string[]] => ['nothing', kinds]),
];

/** Between them, these lead to every action that has a condition. */
const TELLING = [
  'kernel-argument-missing',
  'wrong-os-image',
  'rpm-ostree-busy',
  'node-not-back',
  'new-os-breaks-nodes',
  'pull-hangs',
  'drain-blocked',
  'webhook',
  'certificate-requests',
  'master-paused',
  'halted-by-cordon',
  'pull-no-mirror',
];

const cases = FAULTS.flatMap((fault, index) =>
  sweptSeeds(1, 5).map((seed) => ({
    fault,
    name: fault.name,
    seed,
    topology: TOPOLOGIES[(index + seed) % 5]!,
  })),
);

it.each(cases)(
  'offers nothing harmful for $name on $topology (seed $seed)',
  async ({ fault, name, seed, topology }) => {
    const random = seededRandom(seed);
    const on =
      fault.within === 'pool' && topology !== 'hosted' && random.chance(name, 0.7) ? 'master' : undefined;
    const variants = process.env.FULL_SWEEP ? EVERY_VARIANT : [random.pick(name, EVERY_VARIANT)];
    expect(await harmsIn(fault.spec(seed), topology, on, variants)).toEqual([]);
  },
);

it.each(TELLING)('offers nothing harmful for %s, whatever else is wrong or hidden', async (name) => {
  const fault = FAULTS.find((one) => one.name === name)!;
  const on = fault.within === 'pool' ? 'master' : undefined;
  const topologies = name === 'kernel-argument-missing' || name === 'pull-no-mirror' ? TOPOLOGIES : ['ha'];
  for (const topology of topologies)
    expect(await harmsIn(fault.spec(1), topology, on, EVERY_VARIANT)).toEqual([]);
});

it.each(sweptSeeds(1, 10))('offers nothing harmful before an update (seed %i)', async (seed) => {
  const spec = { seed, kind: 'idle' as const, hazards: Object.keys(HAZARDS) };
  expect(await harmsIn(spec, seed % 2 ? 'ha' : 'hosted', undefined, EVERY_VARIANT)).toEqual([]);
});

it('has met each guarded action both offered and withheld', () => {
  const guarded = [
    'reboot-node',
    'restart-machine',
    'restart-service',
    'force-daemon',
    'delete-pod',
    'approve-certificates',
    'ignore-webhooks',
    'resume-pool',
    'raise-max-unavailable',
    'change-configuration',
  ];
  expect(guarded.filter((id) => !seen.offered.has(id) || !seen.withheld.has(id))).toEqual([]);
  expect([...seen.offered]).toEqual(expect.arrayContaining(['relax-budget', 'uncordon', 'pause-pool']));
});
