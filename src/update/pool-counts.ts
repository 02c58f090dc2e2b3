// A pool counts its own nodes. Where the node list tells another story, one of the two is out of date.
import { conditionIf } from '../cluster/conditions';
import type { MachineConfigPool } from '../cluster/objects';
import { maxUnavailableNodes } from '../cluster/pool-membership';
import { isMoving, type NodeStatus } from './nodes';
import { isRollingOut, targetConfig } from './rendered-configs';

export interface PoolCounts {
  /** Nodes that an unfinished pool counts and the list lacks. */
  unlisted: number;
  unlistedDone: number;
  /** The pool has nodes left to update, and every listed node has its target. */
  onlyPoolSaysUpdating: boolean;
  disagree: boolean;
}

export function comparePoolCounts(
  pool: MachineConfigPool,
  nodes: NodeStatus[],
  layered: boolean,
): PoolCounts {
  const { machineCount = 0, updatedMachineCount: updated } = pool.status ?? {};
  if (updated === undefined)
    return { unlisted: 0, unlistedDone: 0, onlyPoolSaysUpdating: false, disagree: false };
  const rolling = isRollingOut(pool);
  const updating = conditionIf(pool, 'Updating', 'True') !== undefined;
  const missing = Math.max(0, machineCount - nodes.length);
  const joining = nodes.filter(({ config }) => config.current === undefined).length;
  const target = targetConfig(pool);
  const onTarget = nodes.filter(({ config }) => config.current === target).length;

  // Updating=True alone proves nothing: a cordoned node, or one that joins or leaves, is enough for it.
  const hasNodesLeft = machineCount - updated > joining && (rolling || (updating && missing > 0));
  const unlisted = hasNodesLeft ? missing : 0;
  // The two lists are read seconds apart, and so may differ by one round either way.
  const round = maxUnavailableNodes(pool, machineCount);
  // For a moment after a new target, the counts are still those of the old one.
  const isPoolAhead = (updating || !rolling) && updated - missing - onTarget > round;
  const uncounted = Math.max(0, nodes.length - machineCount);
  const isListAhead = hasNodesLeft && !layered && onTarget - uncounted - updated > round;
  // While a listed node moves, a node short is most likely a scale-down.
  const isWorkUnseen = unlisted > 0 && updating && !nodes.some(isMoving);
  return {
    unlisted,
    unlistedDone: Math.min(unlisted, Math.max(0, updated - onTarget)),
    onlyPoolSaysUpdating: hasNodesLeft && onTarget + joining === nodes.length,
    disagree: isPoolAhead || isListAhead || isWorkUnseen,
  };
}
