// The types of the cluster's objects, which follow from the schemas in kinds/.
export type * from './kinds/all';
export type { HistoryEntry, Release } from './kinds/cluster-version';
export type { ClusterObject, Condition, LabelSelector } from './kinds/fields';
export type { NodeInfo } from './kinds/node';
export type { ContainerStatus } from './kinds/pod';
