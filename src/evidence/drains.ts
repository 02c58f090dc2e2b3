import { changedAt, conditionOf } from '../cluster/conditions';
import type { Obstacle } from '../cluster/eviction';
import { type DrainError, drainErrorsIn } from '../cluster/messages/drain';
import type { Pod, PodDisruptionBudget } from '../cluster/objects';
import { podsOn } from '../cluster/queries';
import { unique, uniqueBy } from '../shared/ordering';
import type { Time } from '../shared/time';
import { isDraining } from '../update/draining';
import { stepStartedAt } from '../update/node-steps';
import type { NodeStatus } from '../update/nodes';
import { type BudgetEvidence, readBudget } from './budgets';
import { type Eviction, readEvictions } from './evictions';
import type { NodeEvidence } from './nodes';
import { newestFirst } from './pod-faults';
import { type Gap, gapsIn, hasLasted, type Reader, type Reading, SETTLE_MINUTES } from './reader';

/** A pod that a drain is waiting for, and why. */
export interface Blocker extends Eviction {
  obstacle: Obstacle;
  node: NodeStatus;
  /** When the node's drain began. */
  drainSince: Time;
}

export interface Drain {
  node: NodeStatus;
  since: Time;
  pods: Reading<Pod>;
  /** Every pod that has yet to leave. */
  left: Pod[];
  blockers: Blocker[];
  /** The pods that the drain's own errors name, less any that are seen to have left. */
  errors: DrainError[];
  gaps: Gap[];
}

function errorsOf({ node, pods, records }: NodeEvidence): DrainError[] {
  const messages = [
    conditionOf(records.configNode, 'Drained')?.message,
    ...newestFirst(records.events).map(({ message }) => message),
    node.config.reason,
  ];
  // A refusal is over once the pod has been evicted.
  const isStillThere = ({ pod, namespace, terminating }: DrainError): boolean =>
    pods.state !== 'ready' ||
    pods.items.some(
      ({ metadata }) =>
        metadata.name === pod &&
        metadata.namespace === namespace &&
        (terminating || !metadata.deletionTimestamp),
    );
  const errors = messages
    .flatMap((message) => drainErrorsIn(message))
    .sort((a, b) => Number(!a.webhook) - Number(!b.webhook));
  return uniqueBy(errors, ({ namespace, pod }) => `${namespace}/${pod}`).filter(isStillThere);
}

export function readDrain(evidence: NodeEvidence, reader: Reader): Drain {
  const { node, pods, records, recordGaps } = evidence;
  const since = stepStartedAt(node, reader.update, records);
  const evictions = readEvictions(pods.items, reader);
  // A pod that nothing holds should be gone, and only the drain's own errors can say why it is not.
  const needsErrors = evictions.some(({ obstacle }) => !obstacle);
  return {
    node,
    since,
    pods,
    left: evictions.map(({ pod }) => pod),
    blockers: evictions.flatMap(({ obstacle, ...eviction }) =>
      obstacle ? [{ ...eviction, obstacle, node, drainSince: since }] : [],
    ),
    errors: errorsOf(evidence),
    gaps: [...gapsIn(pods), ...evictions.flatMap(({ gaps }) => gaps), ...(needsErrors ? recordGaps : [])],
  };
}

/** Every drain under way. One that has only just begun is not looked into, and says so. */
export function readDrains(nodes: ReadonlyMap<string, NodeEvidence>, reader: Reader): Drain[] {
  return reader.update.nodes.filter(isDraining).map((node) => {
    const evidence = nodes.get(node.name);
    if (evidence) return readDrain(evidence, reader);
    const pods = reader.ask(podsOn(node.name), false);
    const since = stepStartedAt(node, reader.update);
    return { node, since, pods, left: [], blockers: [], errors: [], gaps: gapsIn(pods) };
  });
}

/** For each budget that holds a drain, its pods and what it waits for. */
export function readWaitingBudgets(
  drains: readonly Drain[],
  reader: Reader,
): Map<PodDisruptionBudget, BudgetEvidence> {
  const waiting = drains.flatMap(({ blockers }) =>
    blockers.flatMap(({ obstacle, budgets }) =>
      obstacle === 'two-budgets' || obstacle === 'virtual-machine' ? [] : budgets,
    ),
  );
  const isSettled = (budget: PodDisruptionBudget): boolean =>
    hasLasted(changedAt(conditionOf(budget, 'DisruptionAllowed')), SETTLE_MINUTES, reader.now);
  return new Map(unique(waiting).map((budget) => [budget, readBudget(budget, reader, isSettled(budget))]));
}
