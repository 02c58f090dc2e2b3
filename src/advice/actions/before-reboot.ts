// The daemon of a failed node keeps trying, so whatever removes the fault leads on to the node's reboot.
import { sentences } from '../../shared/format';
import type { Action, Context, Objection } from './action';
import { cautionFor, keepsQuorum, runsEtcd } from './quorum';

const rebootsOnceRepaired = (name: string, { update }: Context): boolean =>
  update.nodes.some(
    (node) =>
      node.name === name &&
      runsEtcd(node) &&
      node.phase === 'failed' &&
      !['settled', 'finishing'].includes(node.config.step),
  );

/** An action that repairs such a node of the control plane takes the care of a reboot. */
export function beforeReboot<Target>(action: Action<Target>, node: string, context: Context): Action<Target> {
  if (!rebootsOnceRepaired(node, context)) return action;
  const follows = context.t('Once the fault is gone, {{name}} goes on to its reboot.', { name: node });
  function mayGoOn(): Objection | undefined {
    const objection = keepsQuorum({ node }, context);
    return objection && { ...objection, text: sentences(follows, objection.text) };
  }
  return {
    ...action,
    needs: [mayGoOn, ...action.needs],
    disruptive: true,
    change: (target) =>
      action
        .change(target, context)
        .map((step) => ({ ...step, text: sentences(follows, cautionFor(node, context), step.text) })),
  };
}
