// The types of the cluster's objects, which follow from the schemas in kinds/.
export type * from './kinds/all';
export type { ClusterObject, Condition, LabelSelector } from './kinds/fields';
export type { Container, NodeSelector, PodTerm, SpreadConstraint } from './kinds/pod-spec';
