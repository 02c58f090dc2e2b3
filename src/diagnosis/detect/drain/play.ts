// Plays the drains once: each pool's nodes in turn, evicting as the API server would, with one way of breaking ties.
import { mustLeave } from '../../../cluster/eviction';
import type { Node, Pod } from '../../../cluster/objects';
import { shapeOf } from '../../../cluster/placement';
import { resourceOf } from '../../../cluster/resource';
import { groupBy } from '../../../shared/ordering';
import type { PodRequest } from '../webhook/configurations';
import type { Allowance, Block, Gate, Obstacle, Rollout, Workloads } from './model';
import { Scheduler } from './scheduler';

/** What is known of a pod that does not run. */
interface Absence {
  /** The node that it was evicted from. Empty if it was pending from the start. */
  from: string;
  /** A replacement exists, and only lacks a node. */
  isCreated: boolean;
  obstacle?: Obstacle | undefined;
}

/** The scheduler too scores only some of the nodes of a large cluster. */
const MAX_CHOICES = 12;

/** No other pod's coming or going lifts these while the same nodes are cordoned. */
const WAITS_FOR_A_NODE = new Set<Obstacle['type']>([
  'cordon',
  'selector',
  'local-volume',
  'zonal-volume',
  'host-port',
  'room',
]);

/** These first plays keep the order of evictions and follow the scheduler's scores. The others go by chance. */
const LIKELY_PLAYS = 2;

class Play {
  private readonly blocks: Block[] = [];
  private readonly scheduler: Scheduler;
  private readonly updated = new Set<string>();
  private readonly away = new Map<Pod, Absence>();
  private readonly spent = new Map<Allowance, number>();
  /** They tolerate a cordon and came after it. A drain waits only for the pods that it began with. */
  private readonly latecomers = new Set<Pod>();
  private state: number;

  constructor(
    private readonly workloads: Workloads,
    private readonly seed: number,
  ) {
    this.state = seed + 1;
    this.scheduler = new Scheduler(workloads);
    for (const name of workloads.closed) this.scheduler.cordoned.add(name);
    // A pending pod may find a node as others move. One that seems to have a node already waits for something unseen.
    for (const pod of workloads.pods)
      if (!pod.spec?.nodeName && 'type' in this.scheduler.choicesFor(pod, 1, 0))
        this.away.set(pod, { from: '', isCreated: true });
  }

  roll({ queue, atOnce }: Rollout): void {
    // In a large cluster, most pools have none of the pods that were read.
    if (!queue.some((name) => this.scheduler.podsOn(name).size > 0)) return;
    const waiting = [...queue].reverse();
    const draining: string[] = [];
    while (waiting.length + draining.length > 0) {
      for (const name of waiting.splice(-(atOnce - draining.length)).reverse()) {
        draining.push(name);
        this.scheduler.cordoned.add(name);
      }
      do this.replace();
      while (this.evictFrom(draining));
      if (draining.every((name) => this.leftOn(name).length > 0)) this.breakThrough(draining);
      // A reboot takes longer than any pod, so one node returns only when nothing else moves.
      const [back = ''] = this.shuffled(draining.filter((name) => this.leftOn(name).length === 0));
      draining.splice(draining.indexOf(back), 1);
      this.scheduler.cordoned.delete(back);
      this.updated.add(back);
      for (const pod of this.scheduler.podsOn(back)) this.latecomers.delete(pod);
      this.replace(true);
    }
  }

  finish(): Block[] {
    const isAway = (pod: Pod): boolean => Boolean(this.away.get(pod)?.from);
    return this.blocks.map((block) => {
      const { obstacle, allowance } = block;
      const isLasting =
        obstacle.type === 'webhook' ? obstacle.gate.backends.every(isAway) : allowance?.pods.some(isAway);
      return { ...block, isLasting };
    });
  }

  private random(): number {
    this.state = (this.state * 48271) % 2147483647;
    return this.state / 2147483647;
  }

  private shuffled<T>(items: readonly T[]): readonly T[] {
    if (this.seed < LIKELY_PLAYS) return items;
    const mixed: T[] = [];
    for (const item of items) {
      const index = Math.floor(this.random() * (mixed.length + 1));
      mixed.push(mixed[index] ?? item);
      mixed[index] = item;
    }
    return mixed;
  }

  private leftOn(name: string): Pod[] {
    return [...this.scheduler.podsOn(name)].filter((pod) => mustLeave(pod) && !this.latecomers.has(pod));
  }

  /** A webhook's own pod is replaced in the moment before its endpoint is gone. */
  private closedGate(pod: Pod, request: PodRequest): { type: 'webhook'; gate: Gate } | undefined {
    const gate = this.workloads.gates.find(
      ({ backends, intercepts }) =>
        backends.every((one) => this.away.has(one)) && !backends.includes(pod) && intercepts(pod, request),
    );
    return gate && { type: 'webhook', gate };
  }

  private allowanceFor(pod: Pod): Allowance | undefined {
    return this.workloads.unwell.has(pod) ? undefined : this.workloads.allowanceOf.get(pod);
  }

  private evictionsLeft(allowance: Allowance): number {
    return allowance.evictions - (this.spent.get(allowance) ?? 0);
  }

  private spend(pod: Pod, count: 1 | -1): void {
    const allowance = this.allowanceFor(pod);
    if (allowance) this.spent.set(allowance, (this.spent.get(allowance) ?? 0) + count);
  }

  private evict(pod: Pod): void {
    this.away.set(pod, { from: this.scheduler.nodeOf(pod)?.metadata.name ?? '', isCreated: false });
    this.scheduler.remove(pod);
    this.spend(pod, 1);
  }

  /** A drain asks for all its evictions at once, so a webhook still answers those that go with its own pod's. */
  private evictFrom(nodes: readonly string[]): boolean {
    const pods = nodes
      .flatMap((name) => this.leftOn(name))
      .filter((pod) => !this.closedGate(pod, 'evictions'));
    const before = this.away.size;
    for (const pod of this.shuffled(pods)) {
      const allowance = this.allowanceFor(pod);
      if (!allowance || this.evictionsLeft(allowance) > 0) this.evict(pod);
    }
    return this.away.size > before;
  }

  /** As the scheduler's scores lean: to updated nodes, and away from a pod's siblings. */
  private choose(pod: Pod, choices: readonly Node[]): Node | undefined {
    if (choices.length === 1) return choices[0];
    const allowance = this.workloads.allowanceOf.get(pod);
    const siblings = allowance?.pods.flatMap((one) => this.scheduler.nodeOf(one) ?? []) ?? [];
    const crowds = groupBy(siblings, (node) => node);
    const updated = choices.filter(({ metadata }) => this.seed === 0 && this.updated.has(metadata.name));
    const crowd = (node: Node): number => crowds.get(node)?.length ?? 0;
    return (updated.length > 0 ? updated : choices).reduce((best, node) =>
      crowd(node) < crowd(best) ? node : best,
    );
  }

  private tryToStart(pod: Pod, state: Absence): void {
    const gone = (): Pod[] =>
      [...this.away].flatMap(([other, { isCreated }]) =>
        !isCreated && other !== pod && other.metadata.namespace === pod.metadata.namespace ? other : [],
      );
    const refusal = state.isCreated
      ? undefined
      : (this.workloads.refusalOf(pod, gone) ?? this.closedGate(pod, 'pods'));
    const choices =
      refusal ?? this.scheduler.choicesFor(pod, this.seed < LIKELY_PLAYS ? MAX_CHOICES : 1, this.random());
    state.isCreated = !refusal;
    if ('type' in choices) state.obstacle = choices;
    const node = 'type' in choices ? undefined : this.choose(pod, choices);
    if (!node) return;
    this.scheduler.bind(pod, node);
    if (this.scheduler.cordoned.has(node.metadata.name)) this.latecomers.add(pod);
    this.away.delete(pod);
    this.spend(pod, -1);
  }

  /** One replacement can make way for another, as a webhook's does, so this goes on until none starts. */
  private replace(isNodeBack = false): void {
    const before = this.away.size;
    const due = [...this.away].filter(
      ([, { obstacle }]) => isNodeBack || !obstacle || !WAITS_FOR_A_NODE.has(obstacle.type),
    );
    // Hundreds of replicas can be away for one reason, which need not be found again for each.
    const stuck = new Map<string, Absence>();
    for (const [pod, state] of this.shuffled(due)) {
      const twin = stuck.size > 0 ? stuck.get(shapeOf(pod)) : undefined;
      if (twin?.isCreated === state.isCreated) state.obstacle = twin.obstacle;
      else this.tryToStart(pod, state);
      if (this.away.has(pod)) stuck.set(shapeOf(pod), state);
    }
    if (this.away.size < before) this.replace();
  }

  /** Records what holds each node, and goes on as if that had been put right, so as to find what lies behind it. */
  private breakThrough(nodes: readonly string[]): void {
    const blocks = nodes.flatMap((node) =>
      this.leftOn(node).flatMap((pod): Block[] => {
        const refusal = this.closedGate(pod, 'evictions');
        if (refusal) return [{ cause: refusal.gate.webhook.configuration, node, pod, obstacle: refusal }];
        const allowance = this.allowanceFor(pod);
        const awaited = allowance?.pods.find((one) => this.allowanceFor(one) && this.away.get(one)?.from);
        const obstacle = awaited && this.away.get(awaited)?.obstacle;
        if (!allowance || !obstacle) return [];
        const cause =
          obstacle.type === 'webhook'
            ? obstacle.gate.webhook.configuration
            : resourceOf('PodDisruptionBudget', allowance.budget);
        return [{ cause, node, pod, obstacle, allowance, awaited }];
      }),
    );
    for (const pod of nodes.flatMap((name) => this.leftOn(name))) this.evict(pod);
    for (const block of blocks)
      this.blocks.push({ ...block, shortfall: block.allowance && -this.evictionsLeft(block.allowance) });
    this.replace();
  }
}

/** Pools go one after another: they roll side by side, but nothing says which of their drains will meet. */
export function play(workloads: Workloads, rollouts: readonly Rollout[], seed: number): Block[] {
  const drains = new Play(workloads, seed);
  for (const rollout of rollouts) drains.roll(rollout);
  return drains.finish();
}
