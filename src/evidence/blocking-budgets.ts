// The pods that PodDisruptionBudgets will keep. Pods are read only under a budget that allows nothing or may overlap another.
import { changedAt, conditionOf } from '../cluster/conditions';
import { type BudgetObstacle, budgetObstacle, budgetsCovering, canNeverAllow } from '../cluster/eviction';
import type { Pod, PodDisruptionBudget } from '../cluster/objects';
import { hasPodFinished } from '../cluster/pod-fault';
import { podsIn } from '../cluster/queries';
import { resourceKey, resourceOf } from '../cluster/resource';
import { budgetManager, budgetOwner, ZALANDO_BUDGET_NAME } from '../cluster/safeguards';
import { areDisjoint, selectorText } from '../cluster/selectors';
import { compareNames, groupBy, sortedByName, unique, uniqueBy } from '../shared/ordering';
import type { Time } from '../shared/time';
import { isAtRest } from '../update/update';
import { type BudgetEvidence, readBudget } from './budgets';
import { type Eviction, readEvictions } from './evictions';
import { type Gap, gapsIn, hasLasted, type Reader, type Reading } from './reader';
import { admitsEvictions, readWebhookBackend, readWebhooks } from './webhooks';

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
  /** What hides whether one that can never allow an eviction has a pod to keep. */
  podGaps: Gap[];
  /** What hides whether two overlap. */
  overlapGaps: Gap[];
}

/** During an update, drains spend budgets for this long as a matter of course. */
const DRAIN_MINUTES = 10;

export const spentSince = (budget: PodDisruptionBudget): Time =>
  changedAt(conditionOf(budget, 'DisruptionAllowed'));

const podCount = ({ status }: PodDisruptionBudget): number =>
  Math.max(status?.expectedPods ?? 1, status?.currentHealthy ?? 0);

/** With any limit but a fixed minimum, pods that no controller scales are not counted. */
const mayCoverPods = (budget: PodDisruptionBudget): boolean =>
  podCount(budget) > 0 ||
  typeof budget.spec?.minAvailable !== 'number' ||
  conditionOf(budget, 'DisruptionAllowed')?.reason === 'SyncFailed';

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
          .map((b): Pair =>
            (podCount(a) - podCount(b) || compareNames(a.metadata.name, b.metadata.name)) < 0
              ? [a, b]
              : [b, a],
          ),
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
    // It moves the primary, which helps only with its own budget for that.
    case 'zalando':
      return ZALANDO_BUDGET_NAME.test(budget.metadata.name) || selectorOf(budget).includes('spilo-role');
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
      const cleaner = webhooks.find(
        (webhook) => webhook.configuration.name.includes('strimzi-drain-cleaner') && admitsEvictions(webhook),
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

type Kept = Omit<KeptPods, 'seen'>;

const keyOf = (budget: PodDisruptionBudget): string => resourceKey(resourceOf('PodDisruptionBudget', budget));

/** Ceph holds each failure domain with a budget of its own, all for one reason. */
const causeOf = ({ obstacle, budgets }: Kept): string =>
  obstacle === 'managed-budget' && budgetManager(budgets[0]) === 'rook'
    ? `rook/${budgets[0].metadata.namespace ?? ''}`
    : budgets.map(keyOf).join();

function keptByCause(group: [Kept, ...Kept[]], allPods: readonly Pod[], reader: Reader): KeptPods {
  const {
    obstacle,
    budgets: [budget],
  } = group[0];
  const [, ...others] = uniqueBy(
    group.flatMap(({ budgets }) => budgets),
    keyOf,
  );
  const kept: KeptPods = {
    obstacle,
    budgets: [budget, ...others],
    pods: group.flatMap(({ pods }) => pods),
    seen: undefined,
  };
  if (obstacle === 'two-budgets') return kept;
  const seen = readBudget(budget, reader);
  const covered = allPods.filter((pod) => budgetsCovering(pod, [budget]).length > 0);
  const isImpossible = !budgetManager(budget) && !seen.creationFailure && countsFinishedPods(budget, covered);
  return { ...kept, seen, obstacle: isImpossible ? 'impossible-budget' : obstacle };
}

const keptOf = ({ pod, obstacle, budgets: [first, ...others] }: Eviction): Kept[] =>
  first && obstacle && obstacle !== 'terminating' && obstacle !== 'virtual-machine'
    ? [{ obstacle, budgets: [first, ...others], pods: [pod] }]
    : [];

const selectorOf = ({ spec }: PodDisruptionBudget): string => selectorText(spec?.selector ?? {});

const mayBlock = (budget: PodDisruptionBudget, { update, now }: Reader): boolean =>
  !budget.status?.disruptionsAllowed &&
  (isAtRest(update) || canNeverAllow(budget) || hasLasted(spentSince(budget), DRAIN_MINUTES, now));

/** A budget counts its pods, and so shows when a list lacks some. */
function readPodsUnder({ metadata, spec, status }: PodDisruptionBudget, reader: Reader): Reading<Pod> {
  const reading = reader.ask(podsIn(metadata.namespace ?? '', spec?.selector ?? undefined));
  const fewest = Math.max(status?.currentHealthy ?? 0, Math.min(1, status?.expectedPods ?? 0));
  return reading.state === 'ready' && reading.items.length < fewest
    ? { ...reading, state: 'partial' }
    : reading;
}

export function readBlockingBudgets(all: readonly PodDisruptionBudget[], reader: Reader): BudgetForecast {
  // A virtual machine is judged by itself, whatever its budget reads.
  const budgets = all.filter(
    (one) => one.spec?.selector && mayCoverPods(one) && budgetManager(one) !== 'kubevirt',
  );
  const atZero = sortedByName(budgets.filter((budget) => mayBlock(budget, reader)));
  const pairs = overlappingPairs(budgets.filter((budget) => podCount(budget) > 0));
  const narrower = sortedByName(unique(pairs.map(([first]) => first)));
  const podsUnder = (budget: PodDisruptionBudget): Reading<Pod> => readPodsUnder(budget, reader);
  const pods = uniqueBy(
    [...atZero, ...narrower].flatMap((budget) => podsUnder(budget).items),
    (pod) => resourceKey(resourceOf('Pod', pod)),
  );
  const hasUnseenPods = (budget: PodDisruptionBudget): boolean => {
    const { state, items } = podsUnder(budget);
    return state !== 'loading' && items.length === 0 && Boolean(budget.status?.currentHealthy);
  };
  const each = [
    ...readEvictions(pods, reader).flatMap(keptOf),
    ...atZero
      .filter(hasUnseenPods)
      .map((budget): Kept => ({ obstacle: budgetObstacle(budget), budgets: [budget], pods: [] })),
    ...pairs
      .filter(([a, b]) => selectorOf(a) === selectorOf(b) && hasUnseenPods(a))
      .map((pair): Kept => ({ obstacle: 'two-budgets', budgets: pair, pods: [] })),
  ];
  const found = Array.from(groupBy(each, causeOf).values(), (group) => keptByCause(group, pods, reader));
  const managed = found.filter(({ obstacle }) => obstacle === 'managed-budget');
  const needsWebhooks = managed.some(({ budgets: [budget] }) => budgetManager(budget) === 'strimzi');
  return {
    kept: found.filter((one) => !managed.includes(one) || !isZeroByDesign(one, all, reader)),
    gaps: [
      ...gapsIn(...atZero.map(podsUnder)),
      ...found.flatMap(({ seen, obstacle }) => (obstacle === 'impossible-budget' ? [] : (seen?.gaps ?? []))),
      ...(needsWebhooks ? readWebhooks(reader).gaps : []),
    ],
    podGaps: gapsIn(...atZero.filter(canNeverAllow).map(podsUnder)),
    overlapGaps: gapsIn(...narrower.map(podsUnder)),
  };
}
