import type { NodeMaintenance, SriovNetworkNodeState } from '../cluster/objects';
import { cordonManager, type CordonManager } from '../cluster/safeguards';
import type { NodeStatus } from '../update/nodes';
import type { Reader } from './reader';

/** A node that another controller has taken out of service, and what that controller says about it. */
export interface ManagedCordon {
  node: NodeStatus;
  manager: CordonManager;
  maintenance: NodeMaintenance | undefined;
  sriovState: SriovNetworkNodeState | undefined;
}

/** By the name of the node. */
export function readManagedCordons(reader: Reader): Map<string, ManagedCordon> {
  return new Map(
    reader.update.nodes.flatMap((node) => {
      const manager = cordonManager(node.node);
      if (!manager) return [];
      const maintenances = reader.ask({ kind: 'NodeMaintenance' }, manager === 'node-maintenance').items;
      const states = reader.ask({ kind: 'SriovNetworkNodeState' }, manager === 'sriov').items;
      const maintenance = maintenances.find(({ spec }) => spec?.nodeName === node.name);
      const sriovState = states.find(({ metadata }) => metadata.name === node.name);
      return [[node.name, { node, manager, maintenance, sriovState }] as const];
    }),
  );
}
