import { isWorking } from '../cluster/node-config';
import type { NodeStatus } from './nodes';

export const hasTimedOut = ({ phase, config }: NodeStatus): boolean =>
  phase === 'failed' && config.reason.includes('failed to drain node');

export function isDraining(status: NodeStatus): boolean {
  const { node, config, phase } = status;
  if (phase === 'unmanaged') return false;
  // Before 4.11 no annotation records the drain.
  const isUnrecorded =
    config.step === 'starting' && phase === 'draining' && config.cordoned && isWorking(node);
  return config.step === 'draining' || isUnrecorded || hasTimedOut(status);
}
