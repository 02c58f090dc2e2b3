import { podsIn } from '../../../cluster/queries';
import { nodeResource, operatorResource, resourceOf } from '../../../cluster/resource';
import type { Query } from '../../../cluster/snapshot';
import { parseTime } from '../../../shared/time';
import { isPreflight } from '../../reader';
import { ownFault, withoutRequiring } from '../detector';
import { ETCD_NAMESPACE } from './evidence';
import { hasMachineApi } from './problems';

const MACHINE_SET_OPERATOR = 'control-plane-machine-set';

const CONTROL_PLANE_MACHINES: Query<'Machine'> = {
  kind: 'Machine',
  namespace: 'openshift-machine-api',
  labels: {
    matchExpressions: [
      {
        key: 'machine.openshift.io/cluster-api-machine-role',
        operator: 'In',
        values: ['master', 'control-plane'],
      },
    ],
  },
};

export const failedMachines = ownFault('health', (context) => {
  const { ask, update } = context;
  const unwell = update.operators.filter(
    ({ name, health }) => name === MACHINE_SET_OPERATOR && health !== 'healthy',
  );
  const isWanted = hasMachineApi(update) && (isPreflight(context) || unwell.length > 0);
  const failed = ask(CONTROL_PLANE_MACHINES, isWanted).items.filter(
    ({ status }) => status?.phase === 'Failed',
  );
  // The advice to replace an etcd member needs to see that the other members run.
  withoutRequiring(context).ask(podsIn(ETCD_NAMESPACE), failed.length > 0);
  return failed.map((machine) => {
    const { nodeRef, errorMessage: error, lastUpdated } = machine.status ?? {};
    // A Machine can fail before it records the node that it became.
    const nodeName =
      nodeRef?.name ?? update.nodes.find(({ name }) => name.split('.')[0] === machine.metadata.name)?.name;
    const nodes = nodeName ? [nodeResource({ name: nodeName })] : [];
    const holds = unwell.map(operatorResource);
    return {
      object: resourceOf('Machine', machine),
      related: [...nodes, ...holds],
      since: parseTime(lastUpdated),
      acceptAs: machine.metadata.name,
      waiting: nodes,
      holds,
      nodeName,
      error,
    };
  });
});
