// The controllers that carry out an update. A hosted cluster's are on its management cluster.
import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import type { Deployment, Pod } from '../../../cluster/objects';
import { isPodOf, isPodReady } from '../../../cluster/pod-fault';
import {
  MACHINE_CONFIG_CONTROLLER,
  MACHINE_CONFIG_OPERATOR,
  podsIn,
  VERSION_OPERATOR,
} from '../../../cluster/queries';
import { nodeResource, type Resource } from '../../../cluster/resource';
import type { DeploymentRef } from '../../../cluster/run-levels';
import { mayHaveLasted } from '../../../shared/time';
import { isWaitingForResume } from '../../../update/pools';
import { isApplying, isRollingNodes, type PoolStatus } from '../../../update/update';
import { isPreflight, type MissingData, missingIn, type Reader, readOnce } from '../../reader';
import { type Detector, possibleSymptom } from '../detector';
import { type FaultyPod, readFaultyPods } from './pod-faults';

export interface Controller {
  resource: Resource;
  deployment: Deployment | undefined;
  pods: Pod[];
  /** Undefined where neither its pods nor its Deployment tell. */
  isRunning: boolean | undefined;
  fault: FaultyPod | undefined;
  missing: MissingData[];
}

/** Read a needed controller's pods, since its Deployment can look available after its node is lost. */
function readController(resource: DeploymentRef, isAtWork: boolean, reader: Reader): Controller {
  const { namespace, name } = resource;
  const isWanted = isAtWork || (isPreflight(reader) && reader.update.topology !== 'hosted');
  const result = reader.ask(resource, isWanted);
  const [deployment] = result.items;
  const isAvailable = deployment?.spec?.replicas !== 0 && Boolean(deployment?.status?.availableReplicas);
  // The namespace of the machine config controller has a pod for every node.
  const labels = resource === MACHINE_CONFIG_CONTROLLER ? { matchLabels: { 'k8s-app': name } } : undefined;
  const needsPods = isAtWork || (isWanted && !isAvailable && result.state !== 'loading');
  const all = reader.ask(podsIn(namespace, labels), needsPods);
  const pods = all.items.filter(
    (pod) => (labels ?? isPodOf(resource, pod)) && !pod.metadata.deletionTimestamp,
  );
  const isRunning = pods.length > 0 ? pods.some(isPodReady) : deployment && isAvailable;
  const unknown = isRunning === undefined ? missingIn(result) : [];
  return {
    resource,
    deployment,
    pods,
    isRunning,
    fault: isRunning ? undefined : readFaultyPods(pods, reader)[0],
    missing: isAtWork ? missingIn(all) : unknown,
  };
}

export const readVersionOperator = readOnce((reader) =>
  readController(VERSION_OPERATOR, isApplying(reader.update) || reader.update.request !== undefined, reader),
);

const STILL_MINUTES = 5;

/** The pools that have stood still for a while, though they wait for no reboot. */
export const poolsWithoutProgress = ({ update, now }: Reader): PoolStatus[] =>
  (isRollingNodes(update) ? update.pools : []).filter(
    (pool) =>
      pool.unfinished &&
      !pool.nodePool &&
      mayHaveLasted(pool.lastMovedAt, STILL_MINUTES, now) &&
      !isWaitingForResume(pool) &&
      !pool.nodes.some(({ phase, config }) => phase === 'rebooting' && !config.ready),
  );

export const readPoolController = readOnce((reader) =>
  readController(MACHINE_CONFIG_CONTROLLER, poolsWithoutProgress(reader).length > 0, reader),
);

const stoppedController = (read: (reader: Reader) => Controller): Detector<{ isScaledDown: boolean }> =>
  possibleSymptom('health', (context) => {
    const { resource, deployment, pods, isRunning, fault, missing } = read(context);
    context.require(missing);
    const unavailable = conditionIf(deployment, 'Available', 'False');
    const hosts = pods.flatMap(({ spec }) => spec?.nodeName ?? []);
    const problem = {
      object: resource,
      fault,
      since: fault?.since ?? changedAt(unavailable),
      waitsFor: fault ? [] : hosts.map((name) => nodeResource({ name })),
      evidence: [fault ? undefined : conditionText(unavailable)],
      isScaledDown: deployment?.spec?.replicas === 0,
    };
    return isRunning === false ? [problem] : [];
  });

export const versionOperatorDown = stoppedController(readVersionOperator);
export const poolControllerDown = stoppedController(readPoolController);
export const machineConfigOperatorDown = stoppedController(
  readOnce((reader) => readController(MACHINE_CONFIG_OPERATOR, false, reader)),
);
