// What the drains that have not begun will meet. It never lists all pods, and watches none.
import { canNeverAllow, hasSyncFailed } from '../../../cluster/eviction';
import type { Pod, PodDisruptionBudget, VirtualMachineInstance } from '../../../cluster/objects';
import { ALL_BUDGETS, PODS_WITHOUT_WORKLOAD, podsIn } from '../../../cluster/queries';
import { namespaceOf } from '../../../cluster/resource';
import { budgetManager } from '../../../cluster/safeguards';
import { areDisjoint, selectedBy } from '../../../cluster/selectors';
import type { Query } from '../../../cluster/snapshot';
import { memoize } from '../../../shared/memoize';
import { groupBy, unique } from '../../../shared/ordering';
import { mayHaveLasted } from '../../../shared/time';
import { isAtRest } from '../../../update/update';
import { GRACE } from '../../grace';
import { isPreflight, type QueryResult, type Reader, readOnce } from '../../reader';
import { spentSince } from './replicas';

/** With more budgets to look into, one list of a namespace's pods costs less than a list for each. */
const MANY_BUDGETS = 20;

/** A change of configuration may need no drain, and a single node has none. */
function hasDrainsAhead({ update, lookAhead }: Reader): boolean {
  const { kind, topology, nodes } = update;
  if (!lookAhead || topology === 'single-node') return false;
  const drains =
    kind === 'update' || kind === 'multi-arch' || (kind === 'config-rollout' && topology === 'hosted');
  return isAtRest(update) || (drains && nodes.some(({ phase }) => phase === 'waiting'));
}

const podCount = ({ status }: PodDisruptionBudget): number =>
  Math.max(status?.expectedPods ?? 1, status?.currentHealthy ?? 0);

/** With any limit but a fixed minimum, pods that no controller scales are not counted. */
const mayCoverPods = (budget: PodDisruptionBudget): boolean =>
  podCount(budget) > 0 || typeof budget.spec?.minAvailable !== 'number' || hasSyncFailed(budget);

/** Of each two budgets whose selectors could match one pod, the one with fewer pods. */
const overlappingBudgets = memoize((all: readonly PodDisruptionBudget[]): PodDisruptionBudget[] => {
  const labelsOf = ({ spec }: PodDisruptionBudget): Record<string, string> =>
    spec?.selector?.matchLabels ?? {};
  const counted = all.filter((one) => isJudged(one) && podCount(one) > 0);
  const narrowestFirst = counted.sort((a, b) => podCount(a) - podCount(b));
  return [...groupBy(narrowestFirst, namespaceOf).values()]
    .flatMap((group) => {
      // Budgets that differ in a label which they all select on cannot overlap, so only the rest are compared.
      const keys = Object.keys(labelsOf(group[0])).filter((key) =>
        group.every((one) => key in labelsOf(one)),
      );
      return [...groupBy(group, (one) => keys.map((key) => labelsOf(one)[key]).join()).values()];
    })
    .flatMap((group) =>
      // With many budgets, listing pods is cheaper than comparing every pair of selectors.
      group.filter(
        (a, index) =>
          group.length > MANY_BUDGETS ||
          group.slice(index + 1).some((b) => !areDisjoint(a.spec?.selector ?? {}, b.spec?.selector ?? {})),
      ),
    );
});

/** A virtual machine is judged by itself, whatever its budget reads. */
const isJudged = (budget: PodDisruptionBudget): boolean =>
  Boolean(budget.spec?.selector) && mayCoverPods(budget) && budgetManager(budget) !== 'kubevirt';

export const readForecast = readOnce((source) => {
  const { update, now } = source;
  const atRest = isPreflight(source);
  const isWanted = hasDrainsAhead(source);
  // Before an update, one watch of all budgets answers for every namespace. During one they change with each
  // eviction, so that list only picks the few to watch.
  const budgets = source.ask(atRest ? ALL_BUDGETS : { ...ALL_BUDGETS, listOnly: true }, isWanted);
  const isLasting = (budget: PodDisruptionBudget): boolean =>
    isAtRest(update) || canNeverAllow(budget) || mayHaveLasted(spentSince(budget), GRACE.drain.warn, now);
  // Those that allow no eviction, and are not merely spent by a drain under way.
  const atZero = budgets.items.filter(
    (one) => !one.status?.disruptionsAllowed && isJudged(one) && isLasting(one),
  );
  const overlapping = overlappingBudgets(budgets.items);
  const byNamespace = groupBy(atRest ? budgets.items : [], namespaceOf);
  const lookedInto = groupBy(unique([...atZero, ...overlapping]), namespaceOf);

  // It asks for less than the usual reader, and for nothing where no drain lies ahead.
  const ask: Reader['ask'] = (query, isNeeded = true) => {
    const { kind, namespace = '', labels } = query as Query;
    if (kind === 'PodDisruptionBudget' && atRest)
      return { ...budgets, items: byNamespace.get(namespace) ?? [] } as QueryResult<never>;
    if (kind === 'Pod' && labels && (lookedInto.get(namespace)?.length ?? 0) > MANY_BUDGETS) {
      const all = ask(podsIn(namespace), isNeeded);
      return { ...all, items: selectedBy(labels, all.items) as never[] };
    }
    const isWatched = atRest ? kind !== 'Pod' && kind !== 'Event' : kind === 'PodDisruptionBudget';
    return source.ask(isWatched ? query : { ...query, listOnly: true }, (atRest || isWanted) && isNeeded);
  };
  return { isWanted, budgets, atZero, overlapping, reader: { ...source, ask } };
});

export function readVirtualMachines(source: Reader): QueryResult<VirtualMachineInstance> {
  const { reader, isWanted } = readForecast(source);
  return reader.ask({ kind: 'VirtualMachineInstance' }, isWanted);
}

/** Only before an update. A pod with no controller is among them, and so is that of a virtual machine. */
export function readPodsWithoutWorkload(source: Reader): QueryResult<Pod> {
  const { reader, isWanted } = readForecast(source);
  return reader.ask(PODS_WITHOUT_WORKLOAD, isWanted && isPreflight(source));
}
