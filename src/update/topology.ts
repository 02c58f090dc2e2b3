import { INFRASTRUCTURE, NODES, OPERATORS, POOLS } from '../cluster/queries';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { read, readOne, type Snapshot } from '../cluster/snapshot';

/** `two-node` is two control plane nodes with fencing. Two with an arbiter are `standard`: etcd has three members. */
export type Topology = 'standard' | 'single-node' | 'two-node' | 'hosted';

export function clusterTopology(snapshot: Snapshot): Topology {
  const declared = readOne(snapshot, INFRASTRUCTURE)?.status?.controlPlaneTopology;
  if (declared === 'External') return 'hosted';
  if (declared === 'DualReplica') return 'two-node';
  if (declared) return declared === 'SingleReplica' ? 'single-node' : 'standard';

  // Infrastructure cannot be read, so the topology is inferred from the operators, pools and nodes.
  const [operators, pools, nodes] = [read(snapshot, OPERATORS), read(snapshot, POOLS), read(snapshot, NODES)];
  const hasMachineConfig = operators.items.some(({ metadata }) => metadata.name === MACHINE_CONFIG);
  if (
    pools.state === 'absent' &&
    operators.state === 'ready' &&
    operators.items.length > 0 &&
    !hasMachineConfig
  )
    return 'hosted';
  const masters = pools.items.find(({ metadata }) => metadata.name === 'master')?.status?.machineCount;
  return (masters ?? nodes.items.length) === 1 ? 'single-node' : 'standard';
}
