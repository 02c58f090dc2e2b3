// The controllers that carry out an update, read before one. A hosted cluster's are on its management cluster.
import type { Deployment } from '../cluster/objects';
import { isPodReady } from '../cluster/pod-fault';
import {
  MACHINE_CONFIG_CONTROLLER,
  MACHINE_CONFIG_OPERATOR,
  podsIn,
  VERSION_OPERATOR,
} from '../cluster/queries';
import type { Query } from '../cluster/query';
import type { Resource } from '../cluster/resource';
import { isPodOf } from '../update/operator-times';
import { readFaultyPods, type FaultyPod } from './pod-faults';
import { gapsIn, isPreflight, type Gap, type Reader } from './reader';

export interface ControllerEvidence {
  resource: Resource;
  deployment: Deployment | undefined;
  /** Undefined where neither its Deployment nor its pods tell. */
  isRunning: boolean | undefined;
  fault: FaultyPod | undefined;
  gaps: Gap[];
}

function readController(query: Query<'Deployment'>, reader: Reader): ControllerEvidence {
  const { namespace = '', name = '' } = query;
  const reading = reader.ask(query);
  const [deployment] = reading.items;
  const isAvailable = deployment?.spec?.replicas !== 0 && Boolean(deployment?.status?.availableReplicas);
  // The pods say why it is down, and stand in for a Deployment that a dump lacks.
  const all = reader.ask(podsIn(namespace), !isAvailable && reading.state !== 'loading');
  const pods = all.items.filter(
    (pod) => isPodOf({ namespace, deployment: name }, pod) && !pod.metadata.deletionTimestamp,
  );
  const byPods = pods.length > 0 ? pods.some(isPodReady) : undefined;
  const isRunning = deployment ? isAvailable : byPods;
  return {
    resource: { kind: 'Deployment', name, namespace },
    deployment,
    isRunning,
    fault: readFaultyPods(pods, reader)[0],
    gaps: isRunning === undefined ? gapsIn(reading) : [],
  };
}

export const readControllers = (reader: Reader): ControllerEvidence[] =>
  isPreflight(reader) && reader.update.topology !== 'hosted'
    ? [VERSION_OPERATOR, MACHINE_CONFIG_OPERATOR, MACHINE_CONFIG_CONTROLLER].map((query) =>
        readController(query, reader),
      )
    : [];
