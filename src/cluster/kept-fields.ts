import { API_RESOURCES, type Kind } from './kinds';
import type { ClusterObject } from './objects';

/** `true` keeps a value whole; an object keeps the fields that it names, in each item of a list too. */
type Shape = true | { readonly [field: string]: Shape };

const fields = (...names: string[]): Record<string, Shape> =>
  Object.fromEntries(names.map((name) => [name, true]));

const conditions = fields('type', 'status', 'reason', 'message', 'lastTransitionTime');
const release = fields('version', 'image', 'architecture');
const containerState: Shape = {
  ...fields('waiting', 'running'),
  terminated: fields('exitCode', 'reason', 'message', 'startedAt', 'finishedAt'),
};
const containerStatus: Shape = {
  ...fields('name', 'image', 'ready', 'restartCount'),
  state: containerState,
  lastState: containerState,
};
const configuration = fields('name');

const METADATA: Shape = {
  ...fields(
    'name',
    'namespace',
    'uid',
    'resourceVersion',
    'generation',
    'creationTimestamp',
    'deletionTimestamp',
    'labels',
    'finalizers',
  ),
  ownerReferences: fields('kind', 'name', 'controller'),
};

const KEPT_ANNOTATION =
  /^(machineconfiguration\.openshift\.io\/|(in|ex)clude\.release\.openshift\.io\/|kubernetes\.io\/config\.mirror$|sriovnetwork\.openshift\.io\/state$)/;

// Mirrors objects.ts.
const SHAPES: Record<Kind, Record<string, Shape>> = {
  ClusterVersion: {
    spec: fields('clusterID', 'channel', 'desiredUpdate', 'overrides'),
    status: {
      conditions,
      desired: release,
      history: true,
      availableUpdates: release,
      conditionalUpdates: { release, conditions, risks: fields('name', 'message', 'url') },
    },
  },
  ClusterOperator: { status: { conditions, ...fields('versions', 'relatedObjects') } },
  Infrastructure: { status: fields('controlPlaneTopology') },
  Node: {
    spec: fields('unschedulable', 'taints'),
    status: {
      conditions,
      nodeInfo: fields(
        'architecture',
        'osImage',
        'kernelVersion',
        'kubeletVersion',
        'containerRuntimeVersion',
      ),
    },
  },
  MachineConfigPool: {
    spec: { configuration, ...fields('paused', 'maxUnavailable', 'nodeSelector') },
    status: { configuration, conditions, ...fields('machineCount', 'updatedMachineCount') },
  },
  // The rest of a MachineConfig holds the cluster's pull secret.
  MachineConfig: { spec: fields('osImageURL') },
  MachineConfigNode: { spec: fields('configVersion'), status: { conditions } },
  MachineOSConfig: { spec: fields('machineConfigPool'), status: fields('currentImagePullSpec') },
  MachineOSBuild: {
    spec: fields('machineConfig', 'machineOSConfig'),
    status: { conditions, ...fields('buildStart', 'buildEnd') },
  },
  ConfigMap: fields('data'),
  Deployment: {
    spec: { ...fields('replicas', 'selector'), template: { spec: { containers: fields('name', 'image') } } },
    status: { conditions, availableReplicas: true },
  },
  DaemonSet: {
    spec: fields('selector'),
    status: fields('desiredNumberScheduled', 'updatedNumberScheduled', 'numberUnavailable'),
  },
  Pod: {
    spec: fields('nodeName'),
    status: {
      conditions,
      phase: true,
      containerStatuses: containerStatus,
      initContainerStatuses: containerStatus,
    },
  },
  PodDisruptionBudget: {
    spec: fields('selector', 'minAvailable', 'maxUnavailable', 'unhealthyPodEvictionPolicy'),
    status: {
      conditions,
      ...fields(
        'observedGeneration',
        'currentHealthy',
        'desiredHealthy',
        'expectedPods',
        'disruptionsAllowed',
      ),
    },
  },
  Event: {
    ...fields('type', 'reason', 'message', 'firstTimestamp', 'lastTimestamp', 'eventTime'),
    involvedObject: fields('kind', 'name', 'namespace'),
  },
  CertificateSigningRequest: { spec: fields('username', 'signerName', 'request'), status: { conditions } },
  VirtualMachineInstance: {
    spec: fields('evictionStrategy'),
    status: { conditions, evacuationNodeName: true },
  },
  Alert: fields('labels', 'annotations', 'activeAt'),
};

function keep(value: unknown, shape: Shape): unknown {
  if (shape === true || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => keep(item, shape));
  const kept: Record<string, unknown> = {};
  for (const [field, inner] of Object.entries(shape)) {
    const child = (value as Record<string, unknown>)[field];
    if (child !== undefined && child !== null) kept[field] = keep(child, inner);
  }
  return kept;
}

function usualApiVersion(kind: Kind): string {
  if (kind === 'Alert') return 'update-status-plugin/v1';
  const { group, version } = API_RESOURCES[kind];
  return group ? `${group}/${version}` : version;
}

/** A copy with only the fields that the plugin uses: no environment values, file contents or last-applied annotations. */
export function keptFields<T extends ClusterObject>(kind: Kind, object: T): T {
  const kept = keep(object, { metadata: METADATA, ...SHAPES[kind] }) as T;
  const annotations = Object.entries(object.metadata.annotations ?? {}).filter(([key]) =>
    KEPT_ANNOTATION.test(key),
  );
  if (annotations.length > 0) kept.metadata.annotations = Object.fromEntries(annotations);
  return { apiVersion: object.apiVersion ?? usualApiVersion(kind), kind, ...kept };
}
