import { choiceAt } from '../random';
import type { NodePlan, Plan, PoolPlan } from '../plan/plan';
import { NEVER, type Span } from '../spans';

export interface Victim {
  pool: PoolPlan;
  node: NodePlan;
}

/** One of the nodes that update, masters first. */
export function victimNode(
  plan: Plan,
  at: number,
  isEligible: (victim: Victim) => boolean = () => true,
): Victim {
  const victims = plan.pools.flatMap((pool) => pool.nodes.map((node) => ({ pool, node })));
  return choiceAt(
    victims.filter((victim) => victim.node.started !== NEVER && isEligible(victim)),
    at,
    'node that this fault can affect',
  );
}

/** The daemon leaves its state and reason on the node until the node is done, even if the cause is fixed earlier. */
export function failNode(node: NodePlan, span: Span, message: string, state = 'Degraded'): void {
  if (span.from < span.until)
    node.failures.push({ from: span.from, until: node.done, reason: state, message });
}
