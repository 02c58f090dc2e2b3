import { conditionOf, eventTime } from '../cluster/conditions';
import { budgetsCovering, type Obstacle, obstacleFor } from '../cluster/eviction';
import { type DrainError, drainErrorsIn } from '../cluster/messages/drain';
import { isWorking } from '../cluster/node-config';
import type { Pod, PodDisruptionBudget } from '../cluster/objects';
import { groupBy, sortedByName, uniqueBy } from '../cluster/ordering';
import { budgetsIn, podsOn } from '../cluster/queries';
import { nodeResource, type Resource, resourceKey, resourceOf } from '../cluster/resource';
import { read, type Snapshot, type Source } from '../cluster/snapshot';
import { earliest, parseTime, type Time } from '../cluster/time';
import { configNodeOf, nodeEvents, stepStartedAt } from '../update/node-steps';
import type { NodeStatus } from '../update/nodes';
import type { Context, Draft, Severity } from './finding';
import { troubleOfNodes } from './symptoms';

/** A pod that a drain is waiting for. */
export interface Blocker {
  node: NodeStatus;
  /** When the node's drain began. */
  drainSince: Time;
  pod: Pod;
  obstacle: Obstacle;
  budgets: PodDisruptionBudget[];
}

export interface Drain {
  node: NodeStatus;
  since: Time;
  pods: Source<Pod>;
  blockers: Blocker[];
  /** The pods that the drain's own errors name, less any that are seen to have left. */
  errors: DrainError[];
}

/** The most nodes whose pods are read at one time. */
export const MAX_NODES_READ = 12;

export const hasTimedOut = ({ config }: NodeStatus): boolean =>
  config.failed && config.reason.includes('failed to drain node');

export function isDraining(status: NodeStatus): boolean {
  const { node, config, phase } = status;
  if (phase === 'unmanaged') return false;
  // Before 4.11 no annotation records the drain.
  const isUnrecorded =
    config.step === 'starting' && phase === 'draining' && config.cordoned && isWorking(node);
  return config.step === 'draining' || isUnrecorded || hasTimedOut(status);
}

/** The pods that were read through their budgets, by node. They reach nodes whose own pods were not read. */
function podsOfBudgets(snapshot: Snapshot): Map<string | undefined, Pod[]> {
  const answers = [...snapshot.values()].filter(({ query }) => query.kind === 'Pod' && query.labels);
  const pods = uniqueBy(
    answers.flatMap<Pod>(({ items }) => items),
    (pod) => resourceKey(resourceOf('Pod', pod)),
  );
  return groupBy(pods, ({ spec }) => spec?.nodeName);
}

function errorsOf(node: NodeStatus, { update, snapshot }: Context): DrainError[] {
  const events = sortedByName(nodeEvents(node, update, snapshot)).sort(
    (a, b) => (eventTime(b) ?? 0) - (eventTime(a) ?? 0),
  );
  const messages = [
    conditionOf(configNodeOf(node.name, snapshot), 'Drained')?.message,
    ...events.map(({ message }) => message),
    node.config.reason,
  ];
  return uniqueBy(
    messages
      .flatMap((message) => drainErrorsIn(message))
      .sort((a, b) => Number(!a.webhook) - Number(!b.webhook)),
    ({ namespace, pod }) => `${namespace}/${pod}`,
  );
}

export function drainOf(node: NodeStatus, context: Context, seenOtherwise: readonly Pod[] = []): Drain {
  const { update, snapshot } = context;
  const since = stepStartedAt(node, update, snapshot);
  const pods = read(snapshot, podsOn(node.name));
  const blockers = sortedByName(pods.state === 'loading' ? seenOtherwise : pods.items).flatMap(
    (pod): Blocker[] => {
      const budgets = sortedByName(
        budgetsCovering(pod, read(snapshot, budgetsIn(pod.metadata.namespace ?? '')).items),
      );
      const obstacle = obstacleFor(pod, budgets);
      return obstacle ? [{ node, drainSince: since, pod, obstacle, budgets }] : [];
    },
  );
  // A refusal is over once the pod has been evicted.
  const isStillThere = ({ pod, namespace, terminating }: DrainError): boolean =>
    pods.state !== 'ready' ||
    pods.items.some(
      ({ metadata }) =>
        metadata.name === pod &&
        metadata.namespace === namespace &&
        (terminating || !metadata.deletionTimestamp),
    );
  return { node, since, pods, blockers, errors: errorsOf(node, context).filter(isStillThere) };
}

function readDrains(context: Context): Drain[] {
  const seen = podsOfBudgets(context.snapshot);
  return context.update.nodes.filter(isDraining).map((node) => drainOf(node, context, seen.get(node.name)));
}

// Every rule about drains asks for the same ones.
const known = new WeakMap<Context, Drain[]>();

export function drainsOf(context: Context): Drain[] {
  const drains = known.get(context) ?? readDrains(context);
  known.set(context, drains);
  return drains;
}

export type BlockerGroup = [Blocker, ...Blocker[]];

/** The blockers of one kind, with those that share a cause together. */
export function blockerGroups(obstacle: Obstacle, context: Context, causeOf = budgetNames): BlockerGroup[] {
  const blockers = drainsOf(context).flatMap((drain) =>
    drain.blockers.filter((blocker) => blocker.obstacle === obstacle),
  );
  return [...groupBy(blockers, causeOf).values()];
}

const budgetNames = ({ budgets }: Blocker): string =>
  budgets.map(({ metadata }) => `${metadata.namespace ?? ''}/${metadata.name}`).join();

export const nodesOf = (group: readonly { node: NodeStatus }[]): NodeStatus[] =>
  uniqueBy(
    group.map(({ node }) => node),
    ({ name }) => name,
  );

/** A pod may take its whole grace period, however long that is. */
export const isWithinOwnGrace = ({ blockers }: Drain, now: number): boolean =>
  blockers.some(({ pod }) => (parseTime(pod.metadata.deletionTimestamp) ?? 0) > now);

/** Keeps a finding from passing for the whole story when more nodes drain than are read. */
export function unreadDrainsNote(context: Context): string | undefined {
  const { t } = context;
  const drains = drainsOf(context);
  const count = drains.filter(({ pods }) => pods.state === 'loading').length;
  if (count === 0 || drains.length <= MAX_NODES_READ) return undefined;
  return t('{{count}} more nodes are draining and were not examined. They may have the same fault.', {
    count,
    defaultValue_one: '{{count}} more node is draining and was not examined. It may have the same fault.',
  });
}

export const errorPod = ({ pod, namespace }: DrainError): Resource => ({ kind: 'Pod', name: pod, namespace });

/** What every finding about a blocked drain has in common: the chain of node, pod and budget. */
export function blockedDrain(
  group: readonly Blocker[],
  severity: Severity,
  { update }: Context,
): Pick<Draft, 'severity' | 'since' | 'resources' | 'explains'> {
  const nodes = nodesOf(group);
  return {
    severity,
    since: earliest(group.map(({ drainSince }) => drainSince)),
    resources: [
      ...nodes.map(nodeResource),
      ...group.map(({ pod }) => resourceOf('Pod', pod)),
      ...group.flatMap(({ budgets, obstacle }) =>
        obstacle === 'terminating' ? [] : budgets.map((budget) => resourceOf('PodDisruptionBudget', budget)),
      ),
    ],
    explains: severity === 'info' ? undefined : troubleOfNodes(nodes, update),
  };
}
