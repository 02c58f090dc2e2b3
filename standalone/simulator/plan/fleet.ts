import { choiceAt } from '../random';
import { NEVER } from '../spans';
import type { PoolSpec, Topology } from '../spec';
import type { Context, NodePlan, PoolPlan } from './plan';

const MASTERS: Record<Topology, number> = { ha: 3, compact: 3, 'single-node': 1, arbiter: 2, hosted: 0 };
const ZONES = ['east-1a', 'east-1b', 'east-1c'];

function nodesOf(
  { settings, clock, random }: Context,
  prefix: string,
  count: number,
  roles: string[],
): NodePlan[] {
  const joinsLate = settings.kind === 'install' && !roles.includes('master');
  return Array.from({ length: count }, (_, index) => ({
    name: `${prefix}-${index}`,
    roles,
    // Pools update zone by zone, oldest node first, which makes that the order of the names.
    zone: choiceAt(ZONES, index / count),
    windows: prefix === 'windows',
    joined: clock.born + (joinsLate ? random.between(prefix, 8, 11) : 0) + index / Math.max(count, 30),
    settled: clock.settled,
    started: NEVER,
    cordoned: NEVER,
    drained: NEVER,
    rebooted: NEVER,
    back: NEVER,
    uncordoning: NEVER,
    done: NEVER,
    cordons: [],
    notReady: [],
    diskPressure: [],
    marks: [],
    failures: [],
    disowned: [],
  }));
}

export function poolOf(context: Context, spec: PoolSpec, roles: string[]): PoolPlan {
  const { name, maxUnavailable, paused, pause, layered, rhel } = spec;
  const { born, settled } = context.clock;
  return {
    name,
    controlPlane: name === 'master' || name === 'arbiter',
    maxUnavailable,
    nodes: nodesOf(context, name, spec.nodes, roles).map((node) => ({ ...node, rhel })),
    oldConfig: `rendered-${name}-${context.random.hex(`old/${name}`, 32)}`,
    newConfig: `rendered-${name}-${context.random.hex(`new/${name}`, 32)}`,
    lastRollout: { from: Math.max(settled - 30, born), until: settled },
    targeted: NEVER,
    build: layered ? { from: NEVER, until: NEVER } : undefined,
    done: NEVER,
    pause,
    marks: [],
    quoted: [],
    pauses: paused ? [{ from: -90, until: NEVER }] : [],
    renderFailures: [],
    buildFailures: [],
  };
}

/** The pools and nodes, before anything has happened to them. */
export function fleetOf(context: Context): { pools: PoolPlan[]; nodes: NodePlan[] } {
  const { topology, pools: specs, windowsNodes } = context.settings;
  const masterRoles = ['master', 'control-plane', ...(topology === 'ha' ? [] : ['worker'])];
  const workerSpecs = specs.some(({ name }) => name === 'worker')
    ? specs
    : [{ name: 'worker', nodes: 0 }, ...specs];
  const pools = [
    poolOf(context, { name: 'master', nodes: MASTERS[topology] }, masterRoles),
    ...(topology === 'arbiter' ? [poolOf(context, { name: 'arbiter', nodes: 1 }, ['arbiter'])] : []),
    ...workerSpecs.map((spec) => poolOf(context, spec, [...new Set(['worker', spec.name])])),
  ];
  const nodes = [
    ...pools.flatMap((pool) => pool.nodes),
    ...nodesOf(context, 'windows', windowsNodes, ['worker']),
  ];
  return { pools: topology === 'hosted' ? [] : pools, nodes };
}
