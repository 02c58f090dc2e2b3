import type { NodePoolSpec } from './node-pool-rollout';
import { minorOf } from './releases';

export type Topology = 'ha' | 'compact' | 'single-node' | 'arbiter' | 'hosted';

/** `retarget` is an update that gets a newer target while its operators are still updating. */
export type UpdateKind = 'update' | 'multi-arch' | 'config-rollout' | 'install' | 'idle' | 'retarget';

export interface PoolSpec {
  name: string;
  nodes: number;
  maxUnavailable?: number | string;
  paused?: boolean;
  /** A pause in mid-update: so many minutes after the pool gets its target, and for so long. */
  pause?: { after: number; lasts?: number };
  layered?: boolean;
  /** Its nodes run RHEL, not CoreOS. */
  rhel?: boolean;
}

export interface FaultSpec {
  name: string;
  /** From 0 to 1: chooses among the fault's possible targets, such as which operator or node. */
  at?: number;
  /** Limits the fault to this pool or operator. */
  on?: string;
  /** Minutes until it clears and the update goes on. Without this it lasts for ever. */
  lasts?: number;
}

export interface ClusterSpec {
  seed: number;
  topology?: Topology;
  /** Worker pools. The control plane's follow from the topology. */
  pools?: readonly PoolSpec[];
  kind?: UpdateKind;
  from?: string;
  to?: string;
  /** By default the stable channel of `to`. */
  channel?: string;
  /** Overrides cover this operator's Deployment and its ClusterOperator, so the update skips it. */
  unmanagedOperator?: string | null;
  windowsNodes?: number;
  /** Whether the cluster sets Failing=Unknown for an overdue operator. */
  reportsSlowOperators?: boolean;
  /** The time at minute 0. */
  startTime?: string;
  machineConfigNodes?: 'v1' | 'v1alpha1' | 'none';
  /** Whether a cordoned node's taint has `timeAdded`. */
  datedTaints?: boolean;
  /** Multiplies the time that operators take. */
  pace?: number;
  rebootMinutes?: number;
  /** How long the network operator's DaemonSet takes to roll out. By default it grows with the nodes. */
  networkMinutes?: number;
  /** The same for the machine config daemon. */
  daemonMinutes?: number;
  /** Gives an idle cluster so many pods under so many budgets, of which `blocking` allow no eviction. */
  applications?: { pods: number; budgets: number; blocking: number; perNamespace?: number } | null;
  /** Pads each node to a realistic 9 kB. */
  paddedNodes?: boolean;
  /** Fails every tenth worker once the pools have their target, while the rest roll on. */
  failTenth?: boolean;
  /** On a hosted cluster, a further NodePool that rolls out from the first minute. */
  nodePool?: NodePoolSpec;
  /** Things that a check before the next update ought to find, by their names in `HAZARDS`. */
  hazards?: readonly string[];
  fault?: FaultSpec;
  /** Each is planned as if it were the only fault, so none may hold up the step at which another is injected. */
  otherFaults?: readonly FaultSpec[];
}

export type Settings = Required<Omit<ClusterSpec, 'nodePool' | 'hazards' | 'fault' | 'otherFaults'>>;

function check({ pools, startTime, from, to, kind, applications }: Settings): void {
  if (applications && kind !== 'idle') throw new Error('Only an idle cluster can be given applications');
  if (Number.isNaN(Date.parse(startTime))) throw new Error(`startTime is not a time: ${startTime}`);
  for (const version of [from, to]) {
    if (!/^\d+\.\d+\.\d+$/.test(version)) throw new Error(`Not a version such as 4.20.8: ${version}`);
  }
  const taken = new Set(['master', 'arbiter']);
  for (const { name, nodes, maxUnavailable = 1 } of pools) {
    if (taken.has(name)) throw new Error(`The pool name ${name} is reserved or used twice`);
    taken.add(name);
    if (!Number.isInteger(nodes) || nodes < 0) throw new Error(`Pool ${name} cannot have ${nodes} nodes`);
    if (!(typeof maxUnavailable === 'number' ? /^\d+$/ : /^\d+%$/).test(String(maxUnavailable))) {
      throw new Error(`maxUnavailable of pool ${name} is not a count or a percentage: ${maxUnavailable}`);
    }
  }
}

export function settingsOf(spec: ClusterSpec): Settings {
  const topology = spec.topology ?? 'ha';
  const hasWorkers = topology === 'ha' || topology === 'hosted';
  const pools = spec.pools ?? [{ name: 'worker', nodes: hasWorkers ? 6 : 0 }];
  const workers = pools.reduce((sum, pool) => sum + pool.nodes, 0);
  const to = spec.to ?? '4.21.3';
  const settings: Settings = {
    seed: spec.seed,
    topology,
    pools,
    kind: spec.kind ?? 'update',
    from: spec.from ?? '4.20.8',
    to,
    channel: spec.channel ?? `stable-${minorOf(to)}`,
    unmanagedOperator: spec.unmanagedOperator ?? null,
    windowsNodes: spec.windowsNodes ?? 0,
    reportsSlowOperators: spec.reportsSlowOperators ?? true,
    startTime: spec.startTime ?? '2026-03-10T20:00:00Z',
    machineConfigNodes: spec.machineConfigNodes ?? 'v1',
    datedTaints: spec.datedTaints ?? true,
    pace: spec.pace ?? 1,
    rebootMinutes: spec.rebootMinutes ?? 2.5,
    networkMinutes: spec.networkMinutes ?? Math.min(5 + workers * 0.17, 90),
    daemonMinutes: spec.daemonMinutes ?? Math.min(1.5 + workers * 0.03, 20),
    applications: spec.applications ?? null,
    paddedNodes: spec.paddedNodes ?? false,
    failTenth: spec.failTenth ?? false,
  };
  check(settings);
  return settings;
}
