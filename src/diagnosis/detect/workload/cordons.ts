import { whyUnschedulable } from '../../../cluster/messages/scheduler';
import { workloadOf } from '../../../cluster/pod-fault';
import { nodeResource, operatorResource, type Resource } from '../../../cluster/resource';
import type { NodeStatus, OperatorStatus } from '../../../update/update';
import type { Reader } from '../../reader';
import { ownFault } from '../detector';
import { operatorFaults } from '../operator/causes';
import { readOperators } from '../operator/evidence';
import { operatorBehind } from '../operator/services';
import { readPoolController, readVersionOperator } from './controllers';
import type { FaultyPod } from './pod-faults';

/** The pods that the update waits for, each with what it belongs to. */
function awaitedFaults(reader: Reader): { fault: FaultyPod; owner: Resource; status?: OperatorStatus }[] {
  const controllers = [readVersionOperator(reader), readPoolController(reader)];
  return [
    ...controllers.flatMap(({ fault, resource }) => (fault ? { fault, owner: resource } : [])),
    ...[...readOperators(reader).values()].flatMap(({ status }) =>
      operatorFaults(status, reader).map(({ fault, isOwn }) => {
        // Several Operators list the routers' namespace.
        const candidates = isOwn ? [status] : [status, ...reader.update.operators];
        const owner = operatorBehind(workloadOf(fault.pod), candidates) ?? status;
        return { fault, owner: operatorResource(owner), status: owner };
      }),
    ),
  ];
}

/** The update lifts its own cordons, and no other. */
const staysCordoned = ({ config }: NodeStatus): boolean =>
  config.cordoned && config.ready && (config.step === 'settled' || config.hasLeftoverDrain);

export const cordonedNodesAwaited = ownFault('health', (context) =>
  awaitedFaults(context)
    .filter(({ fault }) => whyUnschedulable(fault.text) === 'cordoned')
    .flatMap((awaited) =>
      awaited.fault.barredNodes.filter(staysCordoned).map((node) => ({
        ...awaited,
        object: nodeResource(node),
        related: [awaited.owner, workloadOf(awaited.fault.pod)],
        since: awaited.fault.since,
        sharedCause: true,
        acceptAs: awaited.status?.name,
        node,
      })),
    ),
);
