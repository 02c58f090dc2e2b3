import { DAY } from '../clock';
import type { Plan } from '../plan/plan';
import { planUpdate } from '../plan/plan-update';
import { NEVER } from '../spans';

/**
 * Dates operators, pools and nodes as an ordinary update of this cluster would have left them.
 * Returns how many minutes its control plane took.
 */
export function addLastUpdate({ settings, clock, operators, pools, nodes }: Plan): number {
  const last = planUpdate({
    ...settings,
    kind: 'update',
    failTenth: false,
    unmanagedOperator: null,
    pools: settings.pools.map((pool) => ({ ...pool, paused: false, pause: undefined })),
  });
  const then = (minute = NEVER): number =>
    minute === NEVER ? clock.settled : Math.min(clock.settled + minute - last.controlPlaneDone, -DAY);
  if (settings.kind !== 'install') {
    operators.forEach((operator, index) => (operator.settled = then(last.operators[index]?.runs[0]?.done)));
    nodes.forEach((node, index) => (node.settled = then(last.nodes[index]?.done)));
    pools.forEach((pool, index) => {
      pool.lastRollout = { from: then(last.pools[index]?.targeted), until: then(last.pools[index]?.done) };
    });
  }
  return last.controlPlaneDone - (last.targets[0]?.accepted ?? 0);
}
