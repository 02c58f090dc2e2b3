// A hosted cluster cannot see its NodePools, their targets or how they update. Only its nodes show a rollout.
// An old kubelet is no sign of one, since a NodePool may stay minor versions behind its control plane.
import { compareNames, groupBy } from '../shared/ordering';
import { earliest, ifAfter, isAfter, latest, MINUTE, minutesBetween, type Time } from '../shared/time';
import { MAX_NODE_MINUTES, phaseStart, SHARE_AFTER_DRAIN } from './nodes';
import { isMoving, type NodePhase, type NodeStatus, type PoolFacts, type PoolStatus } from './update';

interface Rollout {
  type: PoolStatus['nodePool'];
  startedAt: Time;
  nodes: NodeStatus[];
  /** New nodes that are not Ready yet. Each takes the place of an old one, which is counted. */
  surge?: number;
  replaced?: number;
}

const NODE_POOL = 'hypershift.openshift.io/nodePool';
const MACHINE_SET = 'cluster.x-k8s.io/owner-name';
const OUTDATED = 'node.cluster.x-k8s.io/outdated-revision';

const readyAt = ({ config }: NodeStatus): Time => (config.ready ? config.readyChangedAt : undefined);

const inPhase = (node: NodeStatus, phase: NodePhase, since?: Time, progress = 0): NodeStatus => ({
  ...node,
  phase,
  since,
  progress,
  reached: progress === 1,
});

const done = (node: NodeStatus): NodeStatus => inPhase(node, 'done', readyAt(node), 1);

/** A new node that is not Ready. One that has been Ready stays counted, so that the percent does not fall. */
function starting(node: NodeStatus): NodeStatus {
  const { createdAt = Infinity, readyChangedAt } = node.config;
  const wasReady = minutesBetween(createdAt, readyChangedAt ?? 0) >= 1;
  return inPhase(node, 'finishing', readyChangedAt, wasReady ? 1 : 0);
}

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
  const progress = phase === 'draining' ? 0 : SHARE_AFTER_DRAIN;
  return inPhase({ ...node, config: { ...config, step } }, config.failed ? 'failed' : phase, since, progress);
}

/** When the latest unbroken run of steps began. Times before a long gap belong to an earlier rollout. */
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
  const settled = (node: NodeStatus): NodeStatus => (hasTarget(node) ? done(node) : inPhase(node, 'waiting'));
  const nodes = members.map((node) => (isPicked(node) ? inFlight(node) : settled(node)));
  if (nodes.every(({ reached }) => reached)) return undefined;
  const cordons = picked.map(({ config }) => config.cordonedAt);
  const firstStep = firstOfRun([...nodes.map(({ since }) => since), ...cordons]);
  return { type: 'InPlace', nodes, startedAt: earliest([firstStep, ...cordons]) };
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
    // A cordon from long before the first new node was set by an admin.
    if (!cordoned || minutesBetween(cordonedAt ?? Infinity, newest?.since ?? 0) > MAX_NODE_MINUTES)
      return inPhase(node, 'waiting');
    // Its machine is shut down once it is drained, and then the node is deleted.
    if (!ready) return inPhase(node, 'finishing', node.config.readyChangedAt);
    return inPhase({ ...node, config: { ...node.config, step: 'draining' } }, 'draining', cordonedAt);
  });
  const drains = nodes.filter(({ phase }) => phase === 'draining').map(({ since }) => since);
  const surge = nodes.filter((node) => !isOld(node) && !node.reached).length;
  const leaving = nodes.filter((node) => isOld(node) && isMoving(node)).length;
  const replaced = Math.min(leaving, nodes.filter(({ reached }) => reached).length);
  return { type: 'Replace', nodes, surge, replaced, startedAt: earliest([newest?.since, ...drains]) };
}

/** A NodePool all of whose nodes came back in turn, the last of them after `start`. */
function rolloutEndedSince(members: NodeStatus[], start: Time): Rollout | undefined {
  const times = members.map(readyAt);
  const startedAt = earliest(times);
  if (times.includes(undefined) || !ifAfter(latest(times), start) || firstOfRun(times) !== startedAt)
    return undefined;
  const type = members.some(({ config }) => config.current) ? 'InPlace' : 'Replace';
  return { type, startedAt, nodes: members.map(done) };
}

/** When the last node came back, if all did so in turn after `start`. Those of a new NodePool join together. */
export function rolloutEnd(members: NodeStatus[], start: Time): Time {
  const first = ifAfter(rolloutEndedSince(members, start)?.startedAt, start);
  return ifAfter(latest(members.map(readyAt)), first && first + 2 * MINUTE);
}

function nodePoolFacts(
  name: string,
  { type, startedAt, nodes, surge = 0, replaced = 0 }: Rollout,
): PoolFacts {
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
    total: nodes.length - surge - replaced,
    replaced,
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
