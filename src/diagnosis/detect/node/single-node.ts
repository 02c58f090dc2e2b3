import { nodeResource, qualifiedName, resourceOf } from '../../../cluster/resource';
import { ownFault, withoutRequiring } from '../detector';

export const singleNodeOutage = ownFault<{ virtualMachines: string[] }>('start', (context) => {
  const { topology, nodes } = context.update;
  const node = nodes.find(({ controlPlane }) => controlPlane);
  if (topology !== 'single-node' || !node) return [];
  const virtualMachines = withoutRequiring(context)
    .ask({ kind: 'VirtualMachineInstance', listOnly: true })
    .items.filter(({ status }) => status?.phase === 'Running')
    .map((one) => qualifiedName(resourceOf('VirtualMachineInstance', one)));
  return [{ object: nodeResource(node), virtualMachines }];
});
