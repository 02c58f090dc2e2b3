// A hosted cluster's NodePool as its nodes show it. The NodePool itself is on the management cluster.
import { softwareOf } from './releases';
import type { Scene } from './scene/scene';
import { covers, NEVER, type Span } from './spans';
import type { Body, Track } from './track';

export interface NodePoolSpec {
  upgradeType: 'InPlace' | 'Replace';
  nodes: number;
  /** The position in the rollout of the node whose drain a PodDisruptionBudget blocks for ever. */
  blockedAt?: number;
}

interface Turn {
  name: string;
  cordoned: number;
  drained: number;
  /** From its reboot, or from the shutdown of its machine. */
  down: number;
  /** When it is Ready again, or deleted. */
  back: number;
  /** When its replacement joins. */
  joined: number;
}

export interface NodePoolRollout {
  tracks: Track[];
  finished: number;
  work: [string, Span][];
  blockedFrom: number;
  culprits: string[];
}

const POOL = 'apps';
const START = 0.5;
const UNCORDON_MINUTES = 0.4;
const JOIN_MINUTES = 0.7;
const [OLD_HASH, NEW_HASH] = ['3c1e77a0', 'b52d90f4'];

function turnsOf({ random }: Scene, { upgradeType, nodes, blockedAt }: NodePoolSpec): Turn[] {
  let free = START;
  return Array.from({ length: nodes }, (_, index) => {
    const name = `${POOL}-${index}`;
    const take = (step: string, low: number, high: number): number =>
      random.between(`${name}/${step}`, low, high);
    const replaces = upgradeType === 'Replace';
    const joined = free + take('provision', 3, 4.5);
    const cordoned = replaces ? joined + JOIN_MINUTES + 0.1 : free;
    const drained = index === blockedAt ? NEVER : cordoned + take('drain', 0.8, 1.8);
    const down = drained + (replaces ? 0.5 : take('apply', 1, 2));
    const back = down + (replaces ? 0.5 : take('boot', 2, 3));
    free = back + (replaces ? 0 : UNCORDON_MINUTES + 0.2);
    return { name, cordoned, drained, down, back, joined };
  });
}

interface NodeState {
  isNew: boolean;
  annotations: Record<string, string>;
  ready: [status: string, since: number];
  cordonedAt?: number;
  outdated?: boolean;
}

function nodeBody(
  { clock, settings }: Scene,
  { isNew, annotations, ready, cordonedAt, outdated }: NodeState,
): Body {
  const taints = [
    outdated && { key: 'node.cluster.x-k8s.io/outdated-revision', effect: 'PreferNoSchedule' },
    cordonedAt !== undefined && {
      key: 'node.kubernetes.io/unschedulable',
      effect: 'NoSchedule',
      timeAdded: clock.stamp(cordonedAt),
    },
  ].filter(Boolean);
  return {
    metadata: {
      labels: { 'node-role.kubernetes.io/worker': '', 'hypershift.openshift.io/nodePool': POOL },
      annotations,
    },
    spec: { taints, ...(cordonedAt !== undefined && { unschedulable: true }) },
    status: {
      conditions: [{ type: 'Ready', status: ready[0], lastTransitionTime: clock.stamp(ready[1]) }],
      nodeInfo: { architecture: 'amd64', ...softwareOf(isNew ? settings.from : '4.19.9') },
    },
  };
}

const ownedBy = (hash: string): Record<string, string> => ({
  'cluster.x-k8s.io/owner-name': `${POOL}-${hash}`,
});

const nodeTrack = (name: string, created: number, moments: number[], bodyAt: Track['bodyAt']): Track => ({
  apiVersion: 'v1',
  kind: 'Node',
  name,
  created,
  moments: () => moments,
  bodyAt,
});

function updatedInPlace(scene: Scene, { name, cordoned, drained, down, back }: Turn): Track[] {
  const done = back + UNCORDON_MINUTES;
  return [
    nodeTrack(name, scene.clock.born, [cordoned, drained, down, back, done], (minute) => {
      const hashFrom = (moment: number): string => (minute >= moment ? NEW_HASH : OLD_HASH);
      const during = (from: number, until: number): boolean => covers({ from, until }, minute);
      const drainState = (from: number, until: number): string =>
        during(from, until) ? `drain-${NEW_HASH}` : `uncordon-${hashFrom(until)}`;
      const state = {
        currentConfig: hashFrom(done),
        desiredConfig: hashFrom(cordoned),
        state: during(cordoned, done) ? 'Working' : 'Done',
        desiredDrain: drainState(cordoned, back),
        lastAppliedDrain: drainState(drained, done),
        'post-config-action': during(down, back) ? 'Rebooting' : '',
      };
      const annotations = Object.entries(state).map(
        ([key, value]) => [`machineconfiguration.openshift.io/${key}`, value] as const,
      );
      return nodeBody(scene, {
        isNew: minute >= back,
        annotations: { ...ownedBy(OLD_HASH), ...Object.fromEntries(annotations) },
        ready: during(down, back) ? ['Unknown', down] : ['True', minute >= back ? back : scene.clock.settled],
        ...(during(cordoned, done) && { cordonedAt: cordoned }),
      });
    }),
  ];
}

function replaced(scene: Scene, { name, cordoned, down, back, joined }: Turn): Track[] {
  const ready = joined + JOIN_MINUTES;
  const old = nodeTrack(name, scene.clock.born, [START, cordoned, down], (minute) =>
    nodeBody(scene, {
      isNew: false,
      annotations: ownedBy(OLD_HASH),
      outdated: minute >= START,
      ready: minute >= down ? ['Unknown', down] : ['True', scene.clock.settled],
      ...(minute >= cordoned && { cordonedAt: cordoned }),
    }),
  );
  const replacement = nodeTrack(`${name}-new`, joined, [ready], (minute) =>
    nodeBody(scene, {
      isNew: true,
      annotations: ownedBy(NEW_HASH),
      ready: minute >= ready ? ['True', ready] : ['False', joined],
    }),
  );
  return [{ ...old, deleted: back }, ...(joined === NEVER ? [] : [replacement])];
}

/** The one replica of an application, and a budget that needs it. */
function blockerOn({ clock }: Scene, node: string): Track[] {
  const common = { namespace: 'ledger', created: clock.settled, moments: () => [] };
  const labels = { app: 'ledger' };
  const pod: Body = {
    metadata: {
      labels,
      ownerReferences: [
        { apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'ledger', uid: 'ledger', controller: true },
      ],
    },
    spec: { nodeName: node, containers: [{ name: 'ledger', image: 'registry.example.com/ledger:1' }] },
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: clock.stamp(clock.settled) }],
    },
  };
  const budget: Body = {
    spec: { minAvailable: 1, selector: { matchLabels: labels } },
    status: {
      observedGeneration: 1,
      currentHealthy: 1,
      desiredHealthy: 1,
      expectedPods: 1,
      disruptionsAllowed: 0,
    },
  };
  return [
    { ...common, apiVersion: 'v1', kind: 'Pod', name: 'ledger-0', node, bodyAt: () => pod },
    { ...common, apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', name: 'ledger', bodyAt: () => budget },
  ];
}

/** A further NodePool that catches up with the control plane, one node at a time. */
export function nodePoolRollout(scene: Scene, spec: NodePoolSpec): NodePoolRollout {
  if (scene.settings.topology !== 'hosted') throw new Error('Only a hosted cluster has NodePools');
  const turns = turnsOf(scene, spec);
  const inPlace = spec.upgradeType === 'InPlace';
  const blocked = turns[spec.blockedAt ?? -1];
  const doneAt = (turn: Turn | undefined): number => (turn?.back ?? START) + (inPlace ? UNCORDON_MINUTES : 0);
  const finished = doneAt(turns.at(-1));
  return {
    tracks: [
      ...turns.flatMap((turn) => (inPlace ? updatedInPlace : replaced)(scene, turn)),
      ...(blocked ? blockerOn(scene, blocked.name) : []),
    ],
    finished,
    work: [
      [`Pool/${POOL}`, { from: START, until: finished }],
      ...turns.map((turn): [string, Span] => [
        `Node/${turn.name}`,
        { from: turn.cordoned, until: doneAt(turn) },
      ]),
    ],
    blockedFrom: blocked?.cordoned ?? NEVER,
    culprits: blocked ? [`Node/${blocked.name}`, 'PodDisruptionBudget/ledger'] : [],
  };
}
