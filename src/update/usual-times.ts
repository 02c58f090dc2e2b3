// The times that the page shows beside an operator's or a node's own. These are typical times, not limits.
import { MACHINE_CONFIG } from '../cluster/run-levels';
import type { NodePhase, NodeStatus } from './nodes';
import type { OperatorStatus } from './operators';
import { nodePace } from './pace';
import { levelMinutes, machineConfigMinutes, usualNodeMinutes } from './plan';
import { poolFor } from './pools';
import type { Update } from './update';

const SHARE_OF_TURN: Partial<Record<NodePhase, number>> = {
  draining: 0.3,
  applying: 0.25,
  rebooting: 0.35,
  finishing: 0.1,
};

const wholeMinutes = (minutes: number): number => Math.max(1, Math.round(minutes));

/** The usual time of its run level. Undefined where the update does not wait for it, and in an installation. */
export function usualOperatorMinutes(
  { name, level, notAwaited }: OperatorStatus,
  update: Update,
): number | undefined {
  if (notAwaited || update.kind === 'install') return undefined;
  return wholeMinutes(name === MACHINE_CONFIG ? machineConfigMinutes(update) : levelMinutes(level, update));
}

/** For the phase that the node is in, at its pool's pace. Undefined unless the node is in flight. */
export function usualPhaseMinutes(node: NodeStatus, update: Update): number | undefined {
  const share = SHARE_OF_TURN[node.phase];
  const pool = poolFor(node, update);
  return (
    share && wholeMinutes(share * (pool ? nodePace(pool, update).minutes : usualNodeMinutes(node, update)))
  );
}
