import type * as Objects from './objects';

export interface ObjectOf {
  ClusterVersion: Objects.ClusterVersion;
  ClusterOperator: Objects.ClusterOperator;
  Infrastructure: Objects.Infrastructure;
  Node: Objects.Node;
  MachineConfigPool: Objects.MachineConfigPool;
  MachineConfig: Objects.MachineConfig;
  MachineConfigNode: Objects.MachineConfigNode;
  MachineOSConfig: Objects.MachineOSConfig;
  MachineOSBuild: Objects.MachineOSBuild;
  ConfigMap: Objects.ConfigMap;
  Deployment: Objects.Deployment;
  DaemonSet: Objects.DaemonSet;
  Pod: Objects.Pod;
  PodDisruptionBudget: Objects.PodDisruptionBudget;
  Event: Objects.Event;
  CertificateSigningRequest: Objects.CertificateSigningRequest;
  VirtualMachineInstance: Objects.VirtualMachineInstance;
  Alert: Objects.Alert;
}

export type Kind = keyof ObjectOf;

/** Every kind but Alert, which comes from Prometheus. */
export type ApiKind = Exclude<Kind, 'Alert'>;

export interface ApiResource {
  /** Empty for the core group. */
  group: string;
  version: string;
  plural: string;
  namespaced: boolean;
}

const CONFIG = 'config.openshift.io';
const MACHINE_CONFIG = 'machineconfiguration.openshift.io';

const clusterWide = (group: string, plural: string): ApiResource => ({
  group,
  version: 'v1',
  plural,
  namespaced: false,
});
const namespaced = (group: string, plural: string): ApiResource => ({
  group,
  version: 'v1',
  plural,
  namespaced: true,
});

/** All that the plugin ever reads from the API server. */
export const API_RESOURCES: Record<ApiKind, ApiResource> = {
  ClusterVersion: clusterWide(CONFIG, 'clusterversions'),
  ClusterOperator: clusterWide(CONFIG, 'clusteroperators'),
  Infrastructure: clusterWide(CONFIG, 'infrastructures'),
  Node: clusterWide('', 'nodes'),
  MachineConfigPool: clusterWide(MACHINE_CONFIG, 'machineconfigpools'),
  MachineConfig: clusterWide(MACHINE_CONFIG, 'machineconfigs'),
  MachineConfigNode: clusterWide(MACHINE_CONFIG, 'machineconfignodes'),
  MachineOSConfig: clusterWide(MACHINE_CONFIG, 'machineosconfigs'),
  MachineOSBuild: clusterWide(MACHINE_CONFIG, 'machineosbuilds'),
  ConfigMap: namespaced('', 'configmaps'),
  Deployment: namespaced('apps', 'deployments'),
  DaemonSet: namespaced('apps', 'daemonsets'),
  Pod: namespaced('', 'pods'),
  PodDisruptionBudget: namespaced('policy', 'poddisruptionbudgets'),
  Event: namespaced('', 'events'),
  CertificateSigningRequest: clusterWide('certificates.k8s.io', 'certificatesigningrequests'),
  VirtualMachineInstance: namespaced('kubevirt.io', 'virtualmachineinstances'),
};

export const isApiKind = (kind: string): kind is ApiKind => Object.hasOwn(API_RESOURCES, kind);

export const isKind = (kind: string): kind is Kind => kind === 'Alert' || isApiKind(kind);
