// The pods that PodDisruptionBudgets will keep. Pods are read only under a budget that allows nothing or may overlap another.
import { changedAt, conditionOf } from '../cluster/conditions';
import { budgetObstacle, type BudgetObstacle, canNeverAllow } from '../cluster/eviction';
import type { Pod, PodDisruptionBudget } from '../cluster/objects';
import { groupBy, sortedByName, unique, uniqueBy } from '../cluster/ordering';
import { hasPodFinished } from '../cluster/pod-fault';
import { podsIn } from '../cluster/queries';
import { resourceKey, resourceOf } from '../cluster/resource';
import { budgetManager, budgetOwner } from '../cluster/safeguards';
import { areDisjoint, selectorText, selects } from '../cluster/selectors';
import type { Time } from '../cluster/time';
import { isAtRest } from '../update/update';
import { type BudgetEvidence, readBudget } from './budgets';
import { readEvictions } from './evictions';
import { type Gap, gapsIn, hasLasted, type Reader } from './reader';
import { readWebhookBackend, readWebhooks } from './webhooks';

/** Pods that the same budgets keep. */
export interface KeptPods {
  obstacle: BudgetObstacle | 'two-budgets';
  budgets: [PodDisruptionBudget, ...PodDisruptionBudget[]];
  /** Empty when they could not be read, and the budget's status is the only proof. */
  pods: Pod[];
  seen: BudgetEvidence | undefined;
}

export interface BudgetForecast {
  kept: KeptPods[];
  /** What hides whether a budget blocks. */
  gaps: Gap[];
  /** What hides whether two overlap. */
  overlapGaps: Gap[];
}

/** During an update, drains spend budgets for this long as a matter of course. */
const DRAIN_MINUTES = 10;

export const spentSince = (budget: PodDisruptionBudget): Time =>
  changedAt(conditionOf(budget, 'DisruptionAllowed'));

const podCount = ({ status }: PodDisruptionBudget): number =>
  Math.max(status?.expectedPods ?? 1, status?.currentHealthy ?? 0);

const coversPods = (budget: PodDisruptionBudget): boolean =>
  podCount(budget) > 0 || conditionOf(budget, 'DisruptionAllowed')?.reason === 'SyncFailed';

type Pair = [PodDisruptionBudget, PodDisruptionBudget];

/** Those whose selectors could match one pod. */
function overlappingPairs(budgets: readonly PodDisruptionBudget[]): Pair[] {
  const labelsOf = ({ spec }: PodDisruptionBudget): Record<string, string> =>
    spec?.selector?.matchLabels ?? {};
  return [...groupBy(budgets, ({ metadata }) => metadata.namespace).values()]
    .flatMap((all) => {
      // A label that all of them test tells most apart, without comparing each with each.
      const keys = Object.keys(labelsOf(all[0])).filter((key) => all.every((one) => key in labelsOf(one)));
      return [...groupBy(all, (one) => keys.map((key) => labelsOf(one)[key]).join()).values()];
    })
    .flatMap((group) =>
      group.flatMap((a, index) =>
        group
          .slice(index + 1)
          .filter((b) => !areDisjoint(a.spec?.selector ?? {}, b.spec?.selector ?? {}))
          .map((b): Pair => (podCount(a) <= podCount(b) ? [a, b] : [b, a])),
      ),
    );
}

/** Its Operator lets the pod go once the node is cordoned. */
function isZeroByDesign(
  { budgets: [budget], seen }: KeptPods,
  all: readonly PodDisruptionBudget[],
  reader: Reader,
): boolean {
  switch (budgetManager(budget)) {
    case 'zalando':
      return true;
    case 'cloudnative-pg': {
      const ofReplicas = all.find(
        ({ metadata }) =>
          metadata.namespace === budget.metadata.namespace && metadata.name === budgetOwner(budget)?.name,
      );
      const hasReadyReplica = ofReplicas ? ofReplicas.status?.currentHealthy !== 0 : !seen?.unreadyPod;
      return !seen?.isLoneInstance && hasReadyReplica;
    }
    case 'strimzi': {
      const { webhooks, gaps } = readWebhooks(reader);
      const cleaner = webhooks.find(({ configuration }) =>
        configuration.name.includes('strimzi-drain-cleaner'),
      );
      return cleaner ? readWebhookBackend(cleaner, reader).hasReadyPod !== false : gaps.length > 0;
    }
    default:
      return false;
  }
}

/** A fixed minimum counts finished pods too, so such a budget only seems to wait for a replica. */
function countsFinishedPods({ spec }: PodDisruptionBudget, pods: readonly Pod[]): boolean {
  const running = pods.filter((pod) => !hasPodFinished(pod)).length;
  return typeof spec?.minAvailable === 'number' && running < pods.length && running <= spec.minAvailable;
}

export function readBlockingBudgets(all: readonly PodDisruptionBudget[], reader: Reader): BudgetForecast {
  // A virtual machine is judged by itself, whatever its budget reads.
  const budgets = all.filter(
    (one) => one.spec?.selector && coversPods(one) && budgetManager(one) !== 'kubevirt',
  );
  const atZero = budgets.filter(
    (budget) =>
      !budget.status?.disruptionsAllowed &&
      (isAtRest(reader.update) ||
        canNeverAllow(budget) ||
        hasLasted(spentSince(budget), DRAIN_MINUTES, reader.now)),
  );
  const pairs = overlappingPairs(budgets);
  const narrower = unique(pairs.map(([first]) => first));
  const readings = new Map(
    sortedByName(unique([...atZero, ...narrower])).map((budget) => {
      const { metadata, spec } = budget;
      const reading = reader.ask(podsIn(metadata.namespace ?? '', spec?.selector ?? undefined));
      return [budget, reading] as const;
    }),
  );
  const podsOf = (budget: PodDisruptionBudget): readonly Pod[] => readings.get(budget)?.items ?? [];
  const isUnseen = (budget: PodDisruptionBudget): boolean =>
    podsOf(budget).length === 0 && Boolean(budget.status?.currentHealthy);

  const pods = uniqueBy([...readings.keys()].flatMap(podsOf), (pod) => resourceKey(resourceOf('Pod', pod)));
  const read = readEvictions(pods, reader).flatMap(({ pod, obstacle, budgets: [first, ...others] }) =>
    first && obstacle && obstacle !== 'terminating' && obstacle !== 'virtual-machine'
      ? [{ obstacle, budgets: [first, ...others] as KeptPods['budgets'], pods: [pod] }]
      : [],
  );
  const selectorOf = ({ spec }: PodDisruptionBudget): string => selectorText(spec?.selector ?? {});
  const unread: Omit<KeptPods, 'seen'>[] = [
    ...atZero.filter(isUnseen).map((budget) => ({
      obstacle: budgetObstacle(budget),
      budgets: [budget] as KeptPods['budgets'],
      pods: [],
    })),
    ...pairs
      .filter(([a, b]) => isUnseen(a) && selectorOf(a) === selectorOf(b))
      .map((pair) => ({ obstacle: 'two-budgets' as const, budgets: pair, pods: [] })),
  ];
  const groups = groupBy<Omit<KeptPods, 'seen'>, string>([...read, ...unread], ({ budgets: some }) =>
    some.map((budget) => resourceKey(resourceOf('PodDisruptionBudget', budget))).join(),
  );
  const found = [...groups.values()].map((group): KeptPods => {
    const [{ obstacle, budgets: keeping }] = group;
    const [budget] = keeping;
    const common = { budgets: keeping, pods: group.flatMap((one) => one.pods), seen: undefined };
    if (obstacle === 'two-budgets' || obstacle === 'impossible-budget') return { ...common, obstacle };
    const covered = pods.filter(
      ({ metadata }) =>
        metadata.namespace === budget.metadata.namespace && selects(budget.spec?.selector, metadata.labels),
    );
    return !budgetManager(budget) && countsFinishedPods(budget, covered)
      ? { ...common, obstacle: 'impossible-budget' }
      : { ...common, obstacle, seen: readBudget(budget, reader) };
  });
  const gapsOf = (some: PodDisruptionBudget[]): Gap[] =>
    gapsIn(...some.flatMap((one) => readings.get(one) ?? []));
  const isStrimzi = found.some(
    ({ obstacle, budgets: [one] }) => obstacle === 'managed-budget' && budgetManager(one) === 'strimzi',
  );
  return {
    kept: found.filter((one) => one.obstacle !== 'managed-budget' || !isZeroByDesign(one, all, reader)),
    gaps: [
      ...gapsOf(atZero),
      ...found.flatMap(({ seen }) => seen?.gaps ?? []),
      ...(isStrimzi ? readWebhooks(reader).gaps : []),
    ],
    overlapGaps: gapsOf(narrower),
  };
}
