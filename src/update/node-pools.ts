// A hosted cluster cannot see its NodePools, their targets or how they update. Only its nodes show a rollout.
// An old kubelet is no sign of one, since a NodePool may stay minor versions behind its control plane.
import { compareNames, groupBy } from '../shared/ordering';
import { earliest, ifAfter, isAfter, latest, minutesBetween, type Time } from '../shared/time';
import { isMoving, type NodeStatus, phaseStart, SHARE_AFTER_DRAIN } from './nodes';
import { MAX_NODE_MINUTES } from './pace';
import type { PoolFacts } from './pools';

export type UpgradeType = 'InPlace' | 'Replace';

interface Rollout {
  type: UpgradeType;
  startedAt: Time;
  nodes: NodeStatus[];
  /** New nodes that are not Ready yet. Each takes the place of an old one, which is counted. */
  surge?: number;
}

const NODE_POOL = 'hypershift.openshift.io/nodePool';
const MACHINE_SET = 'cluster.x-k8s.io/owner-name';
const OUTDATED = 'node.cluster.x-k8s.io/outdated-revision';

const readyAt = ({ config }: NodeStatus): Time => (config.ready ? config.readyChangedAt : undefined);

const done = (node: NodeStatus): NodeStatus => ({
  ...node,
  phase: 'done',
  since: readyAt(node),
  reached: true,
  progress: 1,
});
/** A new node that is not Ready. One that has been Ready stays counted, so that the percent does not fall. */
function starting(node: NodeStatus): NodeStatus {
  const since = node.config.readyChangedAt;
  const reached = minutesBetween(node.config.createdAt ?? Infinity, since ?? 0) >= 1;
  return { ...node, phase: 'finishing', since, reached, progress: reached ? 1 : 0 };
}

const waiting = (node: NodeStatus): NodeStatus => ({
  ...node,
  phase: 'waiting',
  since: undefined,
  reached: false,
  progress: 0,
});

/** Before a node's first update it has no current config. */
const isPicked = ({ config }: NodeStatus): boolean =>
  config.step !== 'settled' ||
  config.failed ||
  (config.desired !== undefined && config.current === undefined);

function inFlight(node: NodeStatus): NodeStatus {
  const { config } = node;
  const step = config.step === 'settled' ? 'starting' : config.step;
  const phase = step === 'starting' ? 'draining' : step;
  const since = phase === 'finishing' ? undefined : phaseStart(phase, config, undefined);
  return {
    ...node,
    config: { ...config, step },
    phase: config.failed ? 'failed' : phase,
    since,
    reached: false,
    progress: phase === 'draining' ? 0 : SHARE_AFTER_DRAIN,
  };
}

/** The first of the last unbroken run of steps, since a change that needs no reboot leaves old times behind. */
function firstOfRun(times: Time[]): Time {
  const newestFirst = times.flatMap((time) => time ?? []).sort((a, b) => b - a);
  return newestFirst.find(
    (time, index) => minutesBetween(newestFirst[index + 1] ?? 0, time) > MAX_NODE_MINUTES,
  );
}

function inPlace(members: NodeStatus[]): Rollout | undefined {
  const picked = members.filter(isPicked);
  // Between two nodes, the one that came back last has the target.
  const [newest] = members
    .filter(({ config }) => config.current)
    .sort((a, b) => (readyAt(b) ?? 0) - (readyAt(a) ?? 0));
  const target = picked[0]?.config.desired ?? newest?.config.current;
  if (target === undefined) return undefined;
  const updated = members.find((node) => node.config.current === target);
  const hasTarget = (node: NodeStatus): boolean => {
    if (node.config.current !== undefined) return node.config.current === target;
    // A node with no config has never been updated: it awaits its first turn, or it joined with the target.
    if (!updated) return false;
    const isSameSoftware = node.config.software?.osImage === updated.config.software?.osImage;
    return isAfter(node.config.createdAt, readyAt(updated)) || (picked.length === 0 && isSameSoftware);
  };
  const nodes = members.map((node) =>
    isPicked(node) ? inFlight(node) : (hasTarget(node) ? done : waiting)(node),
  );
  if (nodes.every(({ reached }) => reached)) return undefined;
  const cordons = picked.map(({ config }) => config.cordonedAt);
  return {
    type: 'InPlace',
    nodes,
    startedAt: earliest([firstOfRun([...nodes.map(({ since }) => since), ...cordons]), ...cordons]),
  };
}

function replacement(members: NodeStatus[]): Rollout | undefined {
  const machineSet = ({ node }: NodeStatus): string | undefined => node.metadata.annotations?.[MACHINE_SET];
  const isTainted = ({ node }: NodeStatus): boolean =>
    node.spec?.taints?.some(({ key }) => key === OUTDATED) ?? false;
  const machineSets = [...groupBy(members.filter(machineSet), machineSet)]
    .filter(([, nodes]) => !nodes.some(isTainted))
    .map(([name, nodes]) => ({ name, since: earliest(nodes.map(({ config }) => config.createdAt)) }));
  const [newest] = machineSets.sort(
    (a, b) => (b.since ?? 0) - (a.since ?? 0) || compareNames(a.name ?? '', b.name ?? ''),
  );
  // A node that has only just joined does not name its MachineSet yet.
  const isOld = (node: NodeStatus): boolean =>
    isTainted(node) || (machineSet(node) ?? newest?.name) !== newest?.name;
  if (!members.some(isOld)) return undefined;

  const nodes = members.map((node): NodeStatus => {
    const { cordoned, cordonedAt, ready } = node.config;
    if (!isOld(node)) return ready ? done(node) : starting(node);
    // A cordon from long before the first new node is an admin's.
    if (!cordoned || minutesBetween(cordonedAt ?? Infinity, newest?.since ?? 0) > MAX_NODE_MINUTES)
      return waiting(node);
    // Its machine is shut down once it is drained, and then the node is deleted.
    if (!ready) return { ...waiting(node), phase: 'finishing', since: node.config.readyChangedAt };
    return {
      ...waiting(node),
      config: { ...node.config, step: 'draining' },
      phase: 'draining',
      since: cordonedAt,
    };
  });
  return {
    type: 'Replace',
    nodes,
    surge: nodes.filter((node) => !isOld(node) && !node.reached).length,
    startedAt: earliest([
      newest?.since,
      ...nodes.map(({ phase, since }) => (phase === 'draining' ? since : undefined)),
    ]),
  };
}

/** A NodePool all of whose nodes came back in turn, the last of them after `start`. */
function rolloutEndedSince(members: NodeStatus[], start: Time): Rollout | undefined {
  const times = members.map(readyAt);
  const startedAt = earliest(times);
  if (times.includes(undefined) || !ifAfter(latest(times), start) || firstOfRun(times) !== startedAt)
    return undefined;
  return {
    type: members.some(({ config }) => config.current) ? 'InPlace' : 'Replace',
    startedAt,
    nodes: members.map(done),
  };
}

function nodePoolFacts(name: string, { type, startedAt, nodes, surge = 0 }: Rollout): PoolFacts {
  const done = nodes.filter(({ reached }) => reached).length;
  return {
    name,
    pool: { metadata: { name } },
    nodePool: type,
    controlPlane: false,
    paused: false,
    targeted: true,
    startedAt,
    // The setting is on the management cluster, so the nodes in flight stand in for it.
    maxUnavailable: Math.max(1, nodes.filter(isMoving).length),
    nodes,
    done,
    total: nodes.length - surge,
    unlistedNodes: 0,
    countsDisagree: false,
    unfinished: done < nodes.length,
    layered: false,
  };
}

/** The NodePools of a hosted cluster that are rolling out. The nodes of the others stay `unmanaged`. */
export function withNodePools(unmanaged: NodeStatus[]): { nodes: NodeStatus[]; pools: PoolFacts[] } {
  const nodes = unmanaged.map((node) => ({ ...node, pool: node.node.metadata.labels?.[NODE_POOL] }));
  const groups = [...groupBy(nodes, ({ pool }) => pool)].flatMap(([name, members]) =>
    name ? [{ name, members, rollout: replacement(members) ?? inPlace(members) }] : [],
  );
  // One that ends while another still rolls stays counted, so that the percent does not fall.
  const start = earliest(groups.map(({ rollout }) => rollout?.startedAt));
  const pools = groups.flatMap(({ name, members, rollout = rolloutEndedSince(members, start) }) =>
    rollout ? [nodePoolFacts(name, rollout)] : [],
  );
  const rolling = new Map(pools.flatMap((pool) => pool.nodes.map((node) => [node.name, node])));
  return { nodes: nodes.map((node) => rolling.get(node.name) ?? node), pools };
}
