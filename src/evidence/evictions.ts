// Why pods cannot leave their node. A drain under way and the forecast of one both ask this.
import {
  budgetsCovering,
  isVirtualMachinePod,
  mustLeave,
  type Obstacle,
  obstacleFor,
} from '../cluster/eviction';
import type { Pod, PodDisruptionBudget, VirtualMachineInstance } from '../cluster/objects';
import { hasPodFinished, podOwner } from '../cluster/pod-fault';
import { budgetsIn, virtualMachinesIn } from '../cluster/queries';
import { groupBy, sortedByName } from '../shared/ordering';
import { awaitsRefusedReplica } from './budgets';
import { type Gap, gapsIn, type Reader } from './reader';

/** A pod that a drain has to remove. */
export interface Eviction {
  pod: Pod;
  /** Undefined when nothing that was read holds the pod. */
  obstacle: Obstacle | undefined;
  /** Those that select the pod. */
  budgets: PodDisruptionBudget[];
  virtualMachine: VirtualMachineInstance | undefined;
  gaps: Gap[];
}

export function readEvictions(pods: readonly Pod[], reader: Reader): Eviction[] {
  const left = sortedByName(
    pods.filter((pod) => mustLeave(pod) && (!hasPodFinished(pod) || pod.metadata.deletionTimestamp)),
  );
  return [...groupBy(left, ({ metadata }) => metadata.namespace ?? '')].flatMap(([namespace, members]) =>
    members.map((pod): Eviction => {
      if (pod.metadata.deletionTimestamp)
        return { pod, obstacle: 'terminating', budgets: [], virtualMachine: undefined, gaps: [] };
      const all = reader.ask(budgetsIn(namespace));
      const budgets = sortedByName(budgetsCovering(pod, all.items));
      const machines = reader.ask(virtualMachinesIn(namespace), isVirtualMachinePod(pod));
      const obstacle = obstacleFor(pod, budgets);
      const isWaiting =
        obstacle === 'impossible-budget' && budgets.some((one) => awaitsRefusedReplica(one, reader));
      return {
        pod,
        obstacle: isWaiting ? 'budget-at-zero' : obstacle,
        budgets,
        virtualMachine: machines.items.find(({ metadata }) => metadata.name === podOwner(pod)?.name),
        gaps: gapsIn(isVirtualMachinePod(pod) ? machines : all),
      };
    }),
  );
}
