// Removing objects from a cluster must never turn a bad result into a good one, such as "ready" or "finished".
import { describe, expect, it } from 'vitest';
import { diagnose } from '../src/assessment/diagnose';
import { sweptSeeds } from '../src/assessment/testing/sweep';
import { KINDS } from '../src/cluster/kinds';
import { matchesQuery } from '../src/cluster/snapshot';
import { groupBy } from '../src/shared/ordering';
import { endingOf } from './cli/wait-ending';
import { list, toJson } from './dumps/testing/sample-cluster';
import { folderOf, open } from './dumps/testing/saved-files';
import { english } from './english';
import { gather } from './gather';
import { FAULTS } from './simulator/faults';
import { HAZARDS } from './simulator/faults/hazards';
import { seededRandom } from './simulator/random';
import { minorOf } from './simulator/releases';
import { simulate } from './simulator/simulate';
import { healthySpec, ordinarySpec } from './simulator/varied';

const says = (type: string, status: string) => (object) => {
  const others = object.status.conditions.filter((one) => one.type !== type);
  object.status.conditions = [...others, { type, status, lastTransitionTime: '2025-01-01T00:00:00Z' }];
};

/** What can be wrong with a cluster at rest: a kind, which of its objects, and the change. */
const ILLS = [
  ['ClusterOperator', /./, says('Available', 'False')],
  ['ClusterOperator', /./, says('Degraded', 'True')],
  ['Node', /^(?!win)/, says('Ready', 'Unknown')],
  ['Deployment', /^(cluster-version|machine-config)-/, (object) => (object.spec.replicas = 0)],
] as const;

function played(spec, minuteOf) {
  const simulation = simulate(spec);
  const minute = minuteOf(simulation);
  const target = spec.kind === 'idle' ? spec.to : undefined;
  return { objects: structuredClone(simulation.objectsAt(minute)), now: simulation.timeAt(minute), target };
}

const idle = (seed: number, hazards: string[] = []) => {
  const spec = ordinarySpec(seed);
  return played({ ...spec, to: `${minorOf(spec.from, 1)}.3`, kind: 'idle', hazards }, () => 0);
};
const ended = (seed: number) => played(healthySpec(seed), ({ minutes }) => minutes + 15);

/** Each builds a cluster that should not be reported as ready, finished or healthy. */
const CLUSTERS = {
  'a hazard': (seed, random) => idle(seed, [random.pick('hazard', Object.keys(HAZARDS))]),
  'a fault': (seed, random) => played(random.pick('fault', FAULTS).spec(seed), ({ minutes }) => minutes),
  'its last nodes left': (seed, random) =>
    played(ordinarySpec(seed), ({ milestones }) => milestones.finished - random.between('early', 0.1, 10)),
  'ill health': (seed, random) => {
    const cluster = random.chance('idle', 0.5) ? idle(seed) : ended(seed);
    const [kind, name, spoil] = random.pick('ill', ILLS);
    const candidates = cluster.objects.filter((one) => one.kind === kind && name.test(one.metadata.name));
    if (candidates.length === 0) return cluster;
    const victim = random.pick('victim', candidates);
    spoil(victim);
    const isItsPod = (one) => one.kind === 'Pod' && one.metadata.name.startsWith(victim.metadata.name);
    return kind === 'Deployment'
      ? { ...cluster, objects: cluster.objects.filter((one) => !isItsPod(one)) }
      : cluster;
  },
};

async function goodNews(reader, { now, target }): Promise<string[]> {
  const diagnosis = diagnose(await gather(reader, now), now, english, { target });
  const { finish, preflight } = diagnosis;
  const exitsZero = (until) => endingOf(diagnosis, until, undefined)?.type === 'done';
  return [
    ...(finish?.state === 'finished' ? ['finished'] : []),
    ...(preflight?.state === 'ready' ? ['ready'] : []),
    ...['done', 'control-plane'].filter(exitsZero).map((until) => `exit 0 at ${until}`),
  ];
}

function liveReader(objects, tamper = (source, _query) => source) {
  const byKind = groupBy(objects, ({ kind }) => kind);
  return {
    async list(query) {
      const items = (byKind.get(query.kind) ?? []).filter((item) => matchesQuery(query, item));
      return tamper({ state: query.name && items.length === 0 ? 'absent' : 'ready', items }, query);
    },
  };
}

/** One file for each kind, as `oc get KIND -A -o json` writes it, but for the one kind that is cut. */
async function savedReader(objects, cutKind?: string, cut = list) {
  const files = KINDS.map((kind) => {
    const items = objects.filter((one) => one.kind === kind);
    return [`${kind}.json`, toJson((kind === cutKind ? cut : list)(items))];
  });
  return (await open(folderOf(Object.fromEntries(files)))).dump;
}

const like = (valueOf) => (items, one) => list(items.filter((item) => valueOf(item) === valueOf(one)));
const firstLabel = ({ metadata }) => Object.entries(metadata.labels ?? {})[0];
const CUTS = {
  'one namespace': like(({ metadata }) => metadata.namespace),
  'one node': like(({ spec }) => spec?.nodeName),
  'one label': (items, one) => {
    const [key, value] = firstLabel(one) ?? [];
    return list(items.filter(({ metadata }) => metadata.labels?.[key] === value));
  },
  'one object': (_items, one) => one,
  'no object': () => list([]),
  'all but one': (items, one) => list(items.filter((item) => item !== one)),
};

/** Only these kinds can be checked against other objects. A hand-edited list of another kind can look complete. */
const COUNTED = ['ClusterOperator', 'Node', 'MachineConfigPool'];
const WAYS = [
  ...COUNTED.flatMap((kind) =>
    ['one label', 'one object', 'no object', 'all but one'].map((cut) => [kind, cut]),
  ),
  ...['Pod', 'PodDisruptionBudget', 'VirtualMachineInstance', 'ClusterServiceVersion', 'Deployment'].flatMap(
    (kind) => ['one namespace', 'one object', 'no object'].map((cut) => [kind, cut]),
  ),
  ['Pod', 'one node'],
  ['Pod', 'one label'],
  ['MachineHealthCheck', 'no object'],
  ...[
    'MachineHealthCheck',
    'CertificateSigningRequest',
    'APIRequestCount',
    'ValidatingWebhookConfiguration',
    'MachineConfig',
  ].map((kind) => [kind, 'one object']),
];

it('gives good news on a whole cluster that has earned it, live and saved', async () => {
  const all = ['finished', 'ready', 'exit 0 at done', 'exit 0 at control-plane'];
  for (const cluster of [idle(1), played(ordinarySpec(2), ({ minutes }) => minutes + 15)]) {
    expect(await goodNews(liveReader(cluster.objects), cluster)).toEqual(all);
    expect(await goodNews(await savedReader(cluster.objects), cluster)).toEqual(all);
  }
});

describe.each(Object.entries(CLUSTERS))('a cluster with %s', (_name, make) => {
  it.each(sweptSeeds(4, 100))('earns nothing when lists fail or are partial (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const cluster = make(seed, random);
    const earned = await goodNews(liveReader(cluster.objects), cluster);
    const some = (key: string) => KINDS.filter((kind) => random.chance(key + kind, 0.2));
    for (const kinds of [...KINDS.map((kind) => [kind]), some('a'), some('b'), some('c')])
      for (const state of [
        'partial',
        random.pick(kinds.join(), ['forbidden', 'failed', 'absent', 'loading']),
      ]) {
        const kept = ({ metadata }) => state === 'partial' && random.chance(metadata.name, 0.5);
        const reader = liveReader(cluster.objects, (source, { kind }) =>
          kinds.includes(kind) ? { state, items: source.items.filter(kept) } : source,
        );
        expect(earned, `${kinds.join()} ${state}`).toEqual(
          expect.arrayContaining(await goodNews(reader, cluster)),
        );
      }
  });

  it.each(sweptSeeds(2, 40))('earns nothing when part of a list is saved (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const cluster = make(seed, random);
    const earned = await goodNews(liveReader(cluster.objects), cluster);
    for (const [kind, way] of WAYS) {
      const reader = await savedReader(cluster.objects, kind, (items) =>
        items.length === 0 ? list([]) : CUTS[way](items, random.pick(kind + way, items)),
      );
      expect(earned, `${kind}, ${way}`).toEqual(expect.arrayContaining(await goodNews(reader, cluster)));
    }
  });
});

it('misses no single Operator, node or pool of a saved cluster', async () => {
  const cluster = idle(1);
  for (const gone of cluster.objects.filter(({ kind }) => COUNTED.includes(kind))) {
    const reader = await savedReader(cluster.objects.filter((one) => one !== gone));
    expect(await goodNews(reader, cluster), gone.metadata.name).not.toContain('ready');
  }
});
