import { latest, NEVER, spanAt } from '../spans';
import type { Context, NodePlan, PoolPlan } from './plan';

/** How long a rebooting node's last heartbeat keeps it Ready. */
const HEARTBEAT_GRACE = 0.7;
/** Only the first nodes of a pool get an application of their own, to keep large clusters cheap. */
const NODES_WITH_REPLICAS = 24;

export function nodesAtOnce({ maxUnavailable = 1, nodes }: PoolPlan): number {
  const count =
    typeof maxUnavailable === 'string' && maxUnavailable.endsWith('%')
      ? Math.floor((parseInt(maxUnavailable, 10) * nodes.length) / 100)
      : Number(maxUnavailable);
  return Math.max(count, 1);
}

function rollNode({ settings, random, pass }: Context, pool: PoolPlan, node: NodePlan): void {
  const { name } = node;
  const take = (step: string, low: number, high: number): number =>
    random.between(`${name}/${step}`, low, high);
  const drains = settings.topology !== 'single-node';
  const prepared = pass(`daemon/${name}`, node.started + 0.2);
  const drain =
    (node.replicaWait?.minutes ?? 0) + (pool.controlPlane ? take('drain', 1.5, 3) : take('drain', 0.8, 1.8));
  node.cordoned = drains ? prepared : NEVER;
  node.drained = drains ? pass(`drain/${name}`, prepared + drain) : prepared;
  node.rebooted = pass(`apply/${name}`, node.drained + take('apply', 1, 2));
  node.back = pass(`boot/${name}`, node.rebooted + settings.rebootMinutes * take('boot', 0.85, 1.15));
  node.uncordoning = pass(`validate/${name}`, node.back + 0.3);
  node.done = pass(`uncordon/${name}`, node.uncordoning + 0.2);
  node.cordons.push({ from: node.cordoned, until: node.done });
  // On a single node, the controller that would mark the node NotReady is down during the reboot too.
  if (drains || !pool.controlPlane)
    node.notReady.push({ from: node.rebooted + HEARTBEAT_GRACE, until: node.back });
}

function failsFromTheStart({ settings }: Context, pool: PoolPlan, index: number): boolean {
  return settings.failTenth && !pool.controlPlane && index % 10 === 9;
}

/**
 * When the next node may start. The list holds the sorted minutes at which each slot under maxUnavailable
 * comes free.
 */
function nextTurn(
  { pass }: Context,
  pool: PoolPlan,
  [first = NEVER, second = NEVER]: readonly number[],
): number {
  // A node that fails while cordoned counts twice against maxUnavailable, so the next has to wait for a second slot.
  return Math.min(pass(`spare-lane/${pool.name}`, first + 0.1), second + 0.1);
}

/** Gives the pool its new target and takes its nodes through it, `maxUnavailable` at a time. */
export function rollPool(context: Context, pool: PoolPlan, due: number): void {
  const { settings, random, pass } = context;
  pool.targeted = pass(`render/${pool.name}`, due);
  if (pool.build) {
    const until = pass(`build/${pool.name}`, pool.targeted + random.between(`${pool.name}/build`, 6, 12));
    pool.build = { from: pool.targeted + 0.1, until };
  }
  if (pool.pause) {
    const from = pool.targeted + pool.pause.after;
    pool.pauses.push({ from, until: from + (pool.pause.lasts ?? NEVER) });
  }
  const opens = pool.build?.until ?? pool.targeted;
  const lanes = Array<number>(Math.min(nodesAtOnce(pool), pool.nodes.length)).fill(opens);
  const [refuge] = pool.nodes;
  pool.nodes.forEach((node, index) => {
    if (failsFromTheStart(context, pool, index)) {
      const message = `unexpected on-disk state validating against ${pool.oldConfig}: content mismatch for file "/etc/chrony.conf"`;
      node.failures.push({ from: pool.targeted, until: NEVER, reason: 'Degraded', message });
      return;
    }
    // Pausing a pool does not stop a node that has already begun.
    const turn = pass(`pool/${pool.name}`, nextTurn(context, pool, lanes));
    node.started = pass(`node/${node.name}`, spanAt(pool.pauses, turn)?.until ?? turn);
    if (node.started === NEVER) return;
    const hasReplicas =
      node.roles.includes('worker') && settings.topology !== 'single-node' && index < NODES_WITH_REPLICAS;
    if (hasReplicas && refuge && refuge.done < node.started && random.chance(`${node.name}/app`, 0.4)) {
      node.replicaWait = { minutes: random.between(`${node.name}/replica`, 0.8, 2.8), refuge };
    }
    rollNode(context, pool, node);
    lanes[0] = node.done;
    lanes.sort((a, b) => (a === b ? 0 : a - b));
  });
  pool.done = latest(
    pool.nodes.map((node) => node.done),
    pool.targeted,
  );
}
