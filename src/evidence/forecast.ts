// What the drains that have not begun will meet. It never lists all pods, and watches none.
import { isVirtualMachinePod, mustLeave } from '../cluster/eviction';
import type { Pod, PodDisruptionBudget, VirtualMachineInstance } from '../cluster/objects';
import { podOwner } from '../cluster/pod-fault';
import { ALL_BUDGETS, PODS_WITHOUT_WORKLOAD } from '../cluster/queries';
import type { Query } from '../cluster/query';
import { isPlatformNamespace } from '../cluster/safeguards';
import { groupBy, sortedByName } from '../shared/ordering';
import { isAtRest } from '../update/update';
import { type BudgetForecast, readBlockingBudgets } from './blocking-budgets';
import { type DeadWebhook, readDeadWebhooks } from './dead-webhooks';
import { type Gap, gapsIn, isPreflight, type Reader, type Reading } from './reader';

export interface Forecast {
  budgets: Reading<PodDisruptionBudget>;
  blocking: BudgetForecast;
  machines: readonly VirtualMachineInstance[];
  /** False only where the pods show that there are none. */
  mayHaveMachines: boolean;
  machineGaps: Gap[];
  /** Nothing creates these again. Read only before an update. */
  barePods: Pod[];
  barePodGaps: Gap[];
  deadWebhooks: DeadWebhook[];
  webhookGaps: Gap[];
}

/** A change of configuration may need no drain, and a single node has none. */
function hasDrainsAhead({ update, lookAhead }: Reader): boolean {
  const { kind, topology, nodes } = update;
  if (!lookAhead || topology === 'single-node') return false;
  if (isAtRest(update)) return true;
  const drains =
    kind === 'update' || kind === 'multi-arch' || (kind === 'config-rollout' && topology === 'hosted');
  return drains && nodes.some(({ phase }) => phase === 'waiting');
}

/** The platform's own, such as guards and installers, are bare by design, and `oc debug` leaves nothing of value. */
const isBare = (pod: Pod): boolean =>
  !podOwner(pod) &&
  mustLeave(pod) &&
  !pod.metadata.deletionTimestamp &&
  !isPlatformNamespace(pod.metadata.namespace) &&
  !Object.keys(pod.metadata.labels ?? {}).some((key) => key.startsWith('debug.'));

/**
 * Before an update, one watch of all budgets answers for every namespace. During one they change with each eviction,
 * so that list only picks the few to watch.
 */
function sparing(reader: Reader, budgets: Reading<PodDisruptionBudget>): Reader {
  const atRest = isPreflight(reader);
  const isWanted = atRest || hasDrainsAhead(reader);
  const byNamespace = groupBy(budgets.items, ({ metadata }) => metadata.namespace);
  const ask: Reader['ask'] = (query, isNeeded = true) => {
    const { kind, namespace } = query as Query;
    if (kind === 'PodDisruptionBudget' && atRest)
      return { ...budgets, items: byNamespace.get(namespace) ?? [] } as Reading<never>;
    const isWatched = atRest ? kind !== 'Pod' && kind !== 'Event' : kind === 'PodDisruptionBudget';
    return reader.ask(isWatched ? query : { ...query, listOnly: true }, isWanted && isNeeded);
  };
  return { ...reader, ask };
}

export function readForecast(source: Reader): Forecast {
  const atRest = isPreflight(source);
  const isWanted = hasDrainsAhead(source);
  const budgets = source.ask(atRest ? ALL_BUDGETS : { ...ALL_BUDGETS, listOnly: true }, isWanted);
  const reader = sparing(source, budgets);
  const pods = reader.ask(PODS_WITHOUT_WORKLOAD, isWanted && atRest);
  const machines = reader.ask({ kind: 'VirtualMachineInstance' }, isWanted);
  // The kind is absent from a cluster without virtualization, but also from a dump that left it out.
  const mayHaveMachines =
    machines.items.length > 0 || pods.state !== 'ready' || pods.items.some(isVirtualMachinePod);
  const { dead, gaps } = readDeadWebhooks(reader);
  return {
    budgets,
    blocking: readBlockingBudgets(budgets.items, reader),
    machines: machines.items,
    mayHaveMachines,
    machineGaps: gapsIn(machines),
    barePods: sortedByName(pods.items.filter(isBare)),
    barePodGaps: gapsIn(pods),
    deadWebhooks: dead,
    webhookGaps: gaps,
  };
}
