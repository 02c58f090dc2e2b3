import { DAY } from './clock';
import { type Random, seededRandom } from './random';
import { minorOf, patchAfter } from './releases';
import type { ClusterSpec, PoolSpec, Topology, UpdateKind } from './spec';

const FIRST_START = Date.parse('2026-01-05T00:00:00Z');
// Repeats make a choice likelier.
const TOPOLOGIES: Topology[] = [
  'ha',
  'ha',
  'ha',
  'ha',
  'ha',
  'ha',
  'compact',
  'single-node',
  'arbiter',
  'hosted',
];
const KINDS: UpdateKind[] = [
  'update',
  'update',
  'update',
  'update',
  'update',
  'update',
  'retarget',
  'multi-arch',
  'config-rollout',
  'install',
];

function smallPools(random: Random): PoolSpec[] {
  const nodes = random.whole('workers', 2, 12);
  const worker = {
    name: 'worker',
    nodes,
    maxUnavailable: random.pick('surge', nodes > 6 ? [2, 3, '34%'] : [1, 1, 2, '10%']),
  };
  return random.chance('infra', 0.3)
    ? [worker, { name: 'infra', nodes: random.whole('infras', 2, 3) }]
    : [worker];
}

/** An update of a small, highly available cluster, into which any fault can be injected. */
export function ordinarySpec(seed: number): ClusterSpec {
  const random = seededRandom(seed);
  const minor = random.whole('minor', 18, 21);
  const configNodeVersion = minor > 18 ? 'v1' : 'v1alpha1';
  const from = `4.${minor}.${random.whole('patch', 4, 24)}`;
  return {
    seed,
    from,
    to: random.chance('minor-update', 0.5)
      ? `${minorOf(from, 1)}.${random.whole('to', 1, 9)}`
      : patchAfter(from, 3),
    startTime: new Date(FIRST_START + random.whole('start', 0, 200 * DAY) * 60_000).toISOString(),
    pools: smallPools(random),
    pace: random.between('pace', 0.7, 1.5),
    rebootMinutes: random.between('reboot', 1.5, 4),
    reportsSlowOperators: random.chance('reports-slow', 0.75),
    datedTaints: random.chance('dated-taints', 0.6),
    machineConfigNodes: random.chance('machine-config-nodes', 0.3) ? 'none' : configNodeVersion,
  };
}

/** Large enough that network or machine-config is overdue, though it advances pod by pod. */
function largeCluster(random: Random): Partial<ClusterSpec> {
  return {
    pools: [{ name: 'worker', nodes: random.whole('many-workers', 50, 90), maxUnavailable: '20%' }],
    reportsSlowOperators: true,
    ...(random.chance('slow-network', 0.7)
      ? { networkMinutes: random.between('network', 35, 70) }
      : { daemonMinutes: random.between('daemon', 93, 105) }),
  };
}

/** An update with no fault, of any size, topology, timing and kind. It always finishes. */
export function healthySpec(seed: number): ClusterSpec {
  const random = seededRandom(seed);
  const ordinary = ordinarySpec(seed);
  const topology = random.pick('topology', TOPOLOGIES);
  const kind = topology === 'hosted' ? 'update' : random.pick('kind', KINDS);
  const spec: ClusterSpec = {
    ...ordinary,
    topology,
    kind,
    ...(random.chance('bare-metal', 0.15) && { rebootMinutes: random.between('slow-reboot', 7, 14) }),
  };
  if (topology === 'hosted') return spec;
  if (topology !== 'ha') return { ...spec, pools: [] };
  if (kind === 'update' && random.chance('large', 0.2)) return { ...spec, ...largeCluster(random) };
  const layered = random.chance('layered', 0.12);
  return {
    ...spec,
    pools: ordinary.pools?.map((pool) => ({ ...pool, layered })),
    windowsNodes: random.chance('windows', 0.15) ? 1 : 0,
  };
}

/** An update whose workers are paused at some point, for longer than three nodes take. */
export function pausedSpec(seed: number): ClusterSpec {
  const random = seededRandom(seed);
  const { pools = [], ...spec } = ordinarySpec(seed);
  const pause = { after: random.between('pause', -5, 6), lasts: random.between('paused', 30, 100) };
  return { ...spec, pools: pools.map((pool, index) => (index === 0 ? { ...pool, pause } : pool)) };
}

/** A hosted cluster, one of whose NodePools rolls out. */
export function nodePoolSpec(seed: number): ClusterSpec {
  const nodes = seededRandom(seed).whole('node-pool', 2, 6);
  const upgradeType = seed % 2 === 0 ? 'InPlace' : 'Replace';
  return { ...ordinarySpec(seed), topology: 'hosted', kind: 'idle', nodePool: { upgradeType, nodes } };
}
