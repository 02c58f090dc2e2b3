// The objects that suffer from a fault of nodes or pools, for a finding's `affects`.
import { nodeResource, operatorResource, poolResource, type Resource, resourceOf } from '../cluster/resource';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { isGuardBudget } from '../cluster/safeguards';
import type { NodeStatus } from '../update/nodes';
import type { Update } from '../update/update';
import type { Context } from './finding';
import { operatorsMissing, outagesOf } from './node-outages';

/** machine-config waits for the control plane's pools, and for any degraded one. */
export const affectedByPools = (
  pools: readonly (string | undefined)[],
  holdsMachineConfig: boolean,
): Resource[] => [
  ...pools.flatMap((name) => (name === undefined ? [] : [poolResource({ name })])),
  ...(holdsMachineConfig ? [operatorResource({ name: MACHINE_CONFIG })] : []),
];

/** The API servers have one pod for each control plane node, so even a cordon there degrades their operators. */
export function affectedByCordons(nodes: readonly NodeStatus[], update: Update): Resource[] {
  const cordoned = nodes.filter(({ controlPlane, config }) => controlPlane && config.cordoned);
  return operatorsMissing(outagesOf(cordoned, update), update).map(operatorResource);
}

/** What suffers when those nodes cannot finish their update. */
export const affectedByStuckNodes = (nodes: readonly NodeStatus[], update: Update): Resource[] => [
  ...nodes.map(nodeResource),
  ...affectedByPools(
    nodes.map(({ pool }) => pool),
    nodes.some(({ controlPlane, config }) => controlPlane || config.failed),
  ),
  ...affectedByCordons(nodes, update),
];

/** What suffers while those nodes are down. */
export function affectedByDownNodes(nodes: readonly NodeStatus[], { update, evidence }: Context): Resource[] {
  const guards = nodes.some(({ controlPlane }) => controlPlane)
    ? [...evidence.budgets.keys()].filter(isGuardBudget)
    : [];
  return [
    ...nodes.map(nodeResource),
    ...operatorsMissing(outagesOf(nodes, update), update).map(operatorResource),
    ...guards.map((budget) => resourceOf('PodDisruptionBudget', budget)),
  ];
}
