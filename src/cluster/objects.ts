// Only the fields that the plugin reads. Nearly all are optional, since an object may be legal and bare.

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: { kind: string; name: string; controller?: boolean }[];
}

export interface ClusterObject {
  apiVersion?: string;
  kind?: string;
  metadata: Metadata;
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string | null;
}

export interface LabelSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
}

export interface Release {
  version?: string;
  image?: string;
  architecture?: string;
}

export interface HistoryEntry extends Release {
  state?: string;
  startedTime?: string;
  completionTime?: string | null;
  verified?: boolean;
  acceptedRisks?: string;
}

export interface ClusterVersion extends ClusterObject {
  spec?: {
    clusterID?: string;
    channel?: string;
    desiredUpdate?: Release & { force?: boolean };
    overrides?: { kind: string; group?: string; namespace?: string; name: string; unmanaged?: boolean }[];
  };
  status?: {
    desired?: Release;
    history?: HistoryEntry[] | null;
    conditions?: Condition[] | null;
    availableUpdates?: Release[] | null;
    conditionalUpdates?: {
      release?: Release;
      risks?: { name: string; message?: string; url?: string }[];
      conditions?: Condition[];
    }[];
  };
}

export interface ClusterOperator extends ClusterObject {
  status?: {
    conditions?: Condition[] | null;
    versions?: { name: string; version: string }[] | null;
    relatedObjects?: { group?: string; resource: string; namespace?: string; name: string }[] | null;
  };
}

export interface Infrastructure extends ClusterObject {
  status?: { controlPlaneTopology?: string };
}

export interface NodeInfo {
  architecture?: string;
  osImage?: string;
  kernelVersion?: string;
  kubeletVersion?: string;
  containerRuntimeVersion?: string;
}

export interface Node extends ClusterObject {
  spec?: { unschedulable?: boolean; taints?: { key: string; effect?: string; timeAdded?: string }[] };
  status?: { conditions?: Condition[] | null; nodeInfo?: NodeInfo };
}

export interface MachineConfigPool extends ClusterObject {
  spec?: {
    paused?: boolean;
    maxUnavailable?: number | string;
    nodeSelector?: LabelSelector | null;
    configuration?: { name?: string };
  };
  status?: {
    configuration?: { name?: string };
    conditions?: Condition[] | null;
    machineCount?: number;
    updatedMachineCount?: number;
  };
}

export interface MachineConfig extends ClusterObject {
  spec?: { osImageURL?: string };
}

export interface MachineConfigNode extends ClusterObject {
  spec?: { configVersion?: { desired?: string } };
  status?: { conditions?: Condition[] | null };
}

export interface MachineOSConfig extends ClusterObject {
  spec?: { machineConfigPool?: { name?: string } };
  status?: { currentImagePullSpec?: string };
}

export interface MachineOSBuild extends ClusterObject {
  spec?: { machineConfig?: { name?: string }; machineOSConfig?: { name?: string } };
  status?: { buildStart?: string; buildEnd?: string; conditions?: Condition[] | null };
}

export interface ConfigMap extends ClusterObject {
  data?: Record<string, string> | null;
}

export interface Deployment extends ClusterObject {
  spec?: {
    replicas?: number;
    selector?: LabelSelector;
    template?: { spec?: { containers?: { name: string; image?: string }[] } };
  };
  status?: { availableReplicas?: number; conditions?: Condition[] | null };
}

export interface DaemonSet extends ClusterObject {
  spec?: { selector?: LabelSelector };
  status?: { desiredNumberScheduled?: number; updatedNumberScheduled?: number; numberUnavailable?: number };
}

export interface ContainerState {
  waiting?: { reason?: string; message?: string };
  running?: { startedAt?: string };
  terminated?: {
    exitCode?: number;
    reason?: string;
    message?: string;
    startedAt?: string;
    finishedAt?: string;
  };
}

export interface ContainerStatus {
  name: string;
  image?: string;
  ready?: boolean;
  restartCount?: number;
  state?: ContainerState;
  lastState?: ContainerState;
}

export interface Pod extends ClusterObject {
  spec?: { nodeName?: string };
  status?: {
    phase?: string;
    conditions?: Condition[] | null;
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
  };
}

export interface PodDisruptionBudget extends ClusterObject {
  spec?: {
    selector?: LabelSelector | null;
    minAvailable?: number | string;
    maxUnavailable?: number | string;
    unhealthyPodEvictionPolicy?: string;
  };
  status?: {
    observedGeneration?: number;
    currentHealthy?: number;
    desiredHealthy?: number;
    expectedPods?: number;
    disruptionsAllowed?: number;
    conditions?: Condition[] | null;
  };
}

export interface Event extends ClusterObject {
  type?: string;
  reason?: string;
  message?: string;
  involvedObject?: { kind?: string; name?: string; namespace?: string };
  firstTimestamp?: string | null;
  lastTimestamp?: string | null;
  eventTime?: string | null;
}

export interface CertificateSigningRequest extends ClusterObject {
  spec?: { username?: string; signerName?: string; request?: string };
  status?: { conditions?: Condition[] | null };
}

export interface VirtualMachineInstance extends ClusterObject {
  spec?: { evictionStrategy?: string };
  status?: { evacuationNodeName?: string; conditions?: Condition[] | null };
}

/** A firing Prometheus alert, shaped like an object so that it travels the same way. */
export interface Alert extends ClusterObject {
  labels: Record<string, string>;
  annotations: Record<string, string>;
  activeAt?: string;
}
