// What to hold an operator's or a node's time against. These are typical times, not limits.
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { nodePace } from './node-pace';
import type { NodePhase, NodeStatus } from './nodes';
import type { OperatorStatus } from './operators';
import { levelMinutes, machineConfigMinutes, usualNodeMinutes } from './plan';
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

function turnMinutes(node: NodeStatus, update: Update): number {
  const pool = update.pools.find(({ name }) => name === node.pool);
  return pool ? nodePace(pool, update).minutes : usualNodeMinutes(node, update);
}

/** For the phase that the node is in, at its pool's pace. Undefined unless the node is in flight. */
export function usualPhaseMinutes(node: NodeStatus, update: Update): number | undefined {
  const share = SHARE_OF_TURN[node.phase];
  return share && wholeMinutes(share * turnMinutes(node, update));
}
