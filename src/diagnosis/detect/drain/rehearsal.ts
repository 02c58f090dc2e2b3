// Plays the drains that lie ahead several times, with ties broken differently, and keeps what blocks them every time.
import { qualifiedName, resourceKey, resourceOf } from '../../../cluster/resource';
import { memoize } from '../../../shared/memoize';
import { groupBy, unique } from '../../../shared/ordering';
import { inUpdateOrder } from '../../../update/pools';
import { isAtRest, isMoving, nodeNamed, poolFor, type PoolStatus, type Update } from '../../../update/update';
import type { Reader } from '../../reader';
import { type Facts, ownFault } from '../detector';
import { guardsPods, type Webhook } from '../webhook/configurations';
import { readReach } from '../webhook/reach';
import { readMetBudgets } from './budgets';
import { aheadOf, type DrainBlocker } from './drains';
import { readForecast } from './forecast';
import { type Block, type Gate, type Obstacle, play, type Rollout } from './play';
import { readWorkloads } from './workloads';

export interface RehearsedBlocker extends DrainBlocker {
  /** The first that a drain meets. */
  block: Block;
  /** The most evictions that its budget lacked in any play. */
  shortfall: number;
  /** With one node at a time in this pool, nothing blocks. */
  hastyPool: PoolStatus | undefined;
  /** The cluster autoscaler runs, and a new node could take the replacement. */
  mayScaleUp: boolean;
}

const PLAYS = 16;
const MAX_PODS = 10;
const AUTOSCALER = {
  kind: 'Deployment',
  namespace: 'openshift-machine-api',
  name: 'cluster-autoscaler-default',
  listOnly: true,
} as const;
const CURED_BY_A_NODE: readonly Obstacle['type'][] = ['room', 'host-port', 'anti-affinity'];

/** Paused pools come last. `limitOf` gives a pool another `maxUnavailable`. */
function rolloutsOf(update: Update, limitOf = (pool: PoolStatus) => pool.maxUnavailable): Rollout[] {
  return [...update.pools]
    .sort((a, b) => Number(a.paused) - Number(b.paused))
    .map((pool) => {
      const ahead = pool.nodes.filter(
        ({ phase, config }) => !config.cordoned && (isAtRest(update) || phase === 'waiting'),
      );
      const idle = pool.unavailable.filter((node) => !isMoving(node)).length;
      const queue = unique([...pool.moving, ...inUpdateOrder(ahead)]).map(({ name }) => name);
      return { queue, atOnce: Math.max(1, limitOf(pool) - idle) };
    });
}

const keyOf = ({ cause }: Block): string => resourceKey(cause);

const playsFor = memoize((_nodes: object, ..._sources: unknown[]) => new Map<string, Block[]>());

/** The blocks of each play in turn. Half-read data would show false ones. */
function* plays(rollouts: Rollout[], reader: Reader, down?: Gate): Generator<Block[]> {
  const workloads = readWorkloads(reader);
  const gates = down ? [down] : workloads.gates;
  const isIdle =
    workloads.allowanceOf.size + gates.length === 0 ||
    workloads.missing.some(({ state }) => state === 'loading');
  const cache = playsFor(workloads.nodes, ...workloads.sources);
  const variant = JSON.stringify([rollouts, down?.webhook.configuration, down?.webhook.definition.name]);
  for (let seed = 0; seed < PLAYS; seed++) {
    const key = `${seed} ${variant}`;
    const blocks = isIdle ? [] : (cache.get(key) ?? play({ ...workloads, gates }, rollouts, seed));
    cache.set(key, blocks);
    // A NodePool that replaces its nodes adds one first, so only what no node cures holds it.
    yield blocks.filter(({ node, isLasting }) => {
      const status = nodeNamed(node, reader.update);
      return isLasting === true || !status || poolFor(status, reader.update)?.nodePool !== 'Replace';
    });
  }
}

/** Every play's blocks, or none as soon as one play gets through. */
function unlessOnePasses(all: Iterable<Block[]>): Block[][] {
  const seen: Block[][] = [];
  for (const blocks of all) {
    if (blocks.length === 0) return [];
    seen.push(blocks);
  }
  return seen;
}

function allPass(all: Iterable<Block[]>, isMeant = (_: Block) => true): boolean {
  for (const blocks of all) if (blocks.some(isMeant)) return false;
  return true;
}

/** Whether the pool could take so many nodes at once: all that bears on it was read, and no play blocks in it. */
export function isSafeAt(pool: PoolStatus, maxUnavailable: number, reader: Reader): boolean {
  const { missing, unread } = readWorkloads(reader);
  const rollouts = rolloutsOf(reader.update, (one) => (one === pool ? maxUnavailable : one.maxUnavailable));
  const isInPool = ({ node }: Block): boolean => nodeNamed(node, reader.update)?.pool === pool.name;
  return missing.length + unread.length === 0 && allPass(plays(rollouts, reader), isInPool);
}

/** The drains that block in every play, given that this webhook stays down. */
export function blocksWithout(webhook: Webhook, reader: Reader): Block[] {
  if (!guardsPods(webhook) || webhook.definition.matchConditions?.length) return [];
  const gate = {
    webhook,
    backends: [],
    intercepts: readReach(webhook, readForecast(reader).reader).intercepts,
  };
  const byGate = (blocks: Block[]): Block[] => blocks.filter(({ obstacle }) => obstacle.type === 'webhook');
  const [first = []] = unlessOnePasses(Array.from(plays(rolloutsOf(reader.update), reader, gate), byGate));
  return first;
}

function blockerOf(
  blocks: [Block, ...Block[]],
  inEachPlay: Block[][],
  reader: Reader,
): Facts & RehearsedBlocker {
  const { update } = reader;
  // Where the pods land decides on which later nodes it blocks too.
  const sure = blocks.filter(({ node }) =>
    inEachPlay.every((others) => others.some((one) => one.node === node)),
  );
  const shown = sure.length > 0 ? sure : blocks;
  const [block = blocks[0]] = shown;
  const { cause, obstacle, allowance, awaited } = block;
  const status = nodeNamed(block.node, update);
  const pool = status && poolFor(status, update);
  const oneByOne = rolloutsOf(update, (one) => (one === pool ? 1 : one.maxUnavailable));
  const isHasty =
    pool &&
    pool.maxUnavailable > 1 &&
    !pool.nodePool &&
    allPass(plays(oneByOne, reader), (one) => keyOf(one) === keyOf(block));
  const mayScaleUp =
    readForecast(reader).reader.ask(AUTOSCALER, CURED_BY_A_NODE.includes(obstacle.type)).items.length > 0;
  const isCertain = !mayScaleUp && inEachPlay.every(({ length }) => length > 0);
  const pods = unique([...shown.map(({ pod }) => pod), ...(awaited ? [awaited] : [])]).slice(0, MAX_PODS);
  return {
    ...aheadOf(unique(shown.map(({ node }) => node)), cause, isCertain ? 'blocks' : 'may-block'),
    ...(block.holds ? {} : { effect: 'loses' }),
    object: cause,
    related: [
      allowance && resourceOf('PodDisruptionBudget', allowance.budget),
      ...pods.map((pod) => resourceOf('Pod', pod)),
      'quota' in obstacle ? resourceOf('ResourceQuota', obstacle.quota) : undefined,
    ],
    acceptAs: qualifiedName(cause),
    block,
    shortfall: Math.max(0, ...inEachPlay.flat().map(({ shortfall = 0 }) => shortfall)),
    hastyPool: isHasty ? pool : undefined,
    mayScaleUp,
  };
}

export const rehearsedBlockers = ownFault<RehearsedBlocker>('progress', (context) => {
  context.require(readWorkloads(context).missing);
  const all = unlessOnePasses(plays(rolloutsOf(context.update), context)).map((blocks) =>
    groupBy(blocks, keyOf),
  );
  const isInAll = (key: string): boolean => all.every((causes) => causes.has(key));
  // Budgets that compete for the same room block in turn, so that no play gets through.
  const blocksAnyway = all.every((causes) => ![...causes.keys()].every(isInAll));
  const met = new Set(readMetBudgets(context).map(({ cause }) => resourceKey(cause)));
  return [...(all[0] ?? [])]
    .filter(([key]) => (blocksAnyway || isInAll(key)) && !met.has(key))
    .map(([key, blocks]) =>
      blockerOf(
        blocks,
        all.map((causes) => causes.get(key) ?? []),
        context,
      ),
    );
});
