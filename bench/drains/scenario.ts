// What the drain oracle takes. Its README describes each key.
export const HOST = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';

export interface NodeTraits {
  labels: Record<string, string>;
  taints?: { key: string; effect: 'NoSchedule' | 'PreferNoSchedule' }[];
}

export interface Cluster {
  workers: number;
  zones: number;
  cpu: string;
  memory: string;
  maxUnavailable: number;
  storage: 'zonal' | 'local' | 'shared';
  /** Every node that takes workloads. */
  nodes: Record<string, NodeTraits>;
}

export interface Step {
  namespace?: string;
  objects?: object[];
  oc?: string[];
  fates?: { crashes?: string };
  /** The step ends once no pod has changed for this many seconds. */
  quiet?: number;
}

export interface Scenario {
  about: string;
  cluster: Partial<Cluster>;
  steps: Step[];
}
