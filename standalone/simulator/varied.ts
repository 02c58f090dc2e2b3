import { DAY } from './clock';
import { type Dice, diceFor } from './dice';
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

function smallPools(dice: Dice): PoolSpec[] {
  const nodes = dice.whole('workers', 2, 12);
  const worker = {
    name: 'worker',
    nodes,
    maxUnavailable: dice.pick('surge', nodes > 6 ? [2, 3, '34%'] : [1, 1, 2, '10%']),
  };
  return dice.chance('infra', 0.3)
    ? [worker, { name: 'infra', nodes: dice.whole('infras', 2, 3) }]
    : [worker];
}

/** An update of a small, highly available cluster, into which any fault can be injected. */
export function ordinarySpec(seed: number): ClusterSpec {
  const dice = diceFor(seed);
  const minor = dice.whole('minor', 18, 21);
  const configNodeVersion = minor > 18 ? 'v1' : 'v1alpha1';
  const from = `4.${minor}.${dice.whole('patch', 4, 24)}`;
  return {
    seed,
    from,
    to: dice.chance('minor-update', 0.5)
      ? `${minorOf(from, 1)}.${dice.whole('to', 1, 9)}`
      : patchAfter(from, 3),
    startTime: new Date(FIRST_START + dice.whole('start', 0, 200 * DAY) * 60_000).toISOString(),
    pools: smallPools(dice),
    pace: dice.between('pace', 0.7, 1.5),
    rebootMinutes: dice.between('reboot', 1.5, 4),
    reportsSlowOperators: dice.chance('reports-slow', 0.75),
    datedTaints: dice.chance('dated-taints', 0.6),
    machineConfigNodes: dice.chance('machine-config-nodes', 0.3) ? 'none' : configNodeVersion,
  };
}

/** Large enough that network or machine-config is overdue, though it advances pod by pod. */
function largeCluster(dice: Dice): Partial<ClusterSpec> {
  return {
    pools: [{ name: 'worker', nodes: dice.whole('many-workers', 50, 90), maxUnavailable: '20%' }],
    reportsSlowOperators: true,
    ...(dice.chance('slow-network', 0.7)
      ? { networkMinutes: dice.between('network', 35, 70) }
      : { daemonMinutes: dice.between('daemon', 93, 105) }),
  };
}

/** An update with no fault, of any size, topology, timing and kind. It always finishes. */
export function healthySpec(seed: number): ClusterSpec {
  const dice = diceFor(seed);
  const ordinary = ordinarySpec(seed);
  const topology = dice.pick('topology', TOPOLOGIES);
  const kind = topology === 'hosted' ? 'update' : dice.pick('kind', KINDS);
  const spec: ClusterSpec = {
    ...ordinary,
    topology,
    kind,
    ...(dice.chance('bare-metal', 0.15) && { rebootMinutes: dice.between('slow-reboot', 7, 14) }),
  };
  if (topology === 'hosted') return spec;
  if (topology !== 'ha') return { ...spec, pools: [] };
  if (kind === 'update' && dice.chance('large', 0.2)) return { ...spec, ...largeCluster(dice) };
  const layered = dice.chance('layered', 0.12);
  return {
    ...spec,
    pools: ordinary.pools?.map((pool) => ({ ...pool, layered })),
    windowsNodes: dice.chance('windows', 0.15) ? 1 : 0,
  };
}
