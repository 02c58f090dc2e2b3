// Workloads, and the budgets that protect them.
import * as v from 'valibot';
import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import {
  boolean,
  conditions,
  fields,
  labelSelector,
  number,
  numberOrPercent,
  objectWith,
  text,
} from './fields';
import { podTemplate } from './pod-spec';

export const Deployment = {
  resource: namespaced('apps/v1', 'deployments'),
  purpose: (t) => t("This is needed to show the state of an Operator's Deployments, and to rehearse drains."),
  schema: objectWith({
    spec: fields({
      replicas: number,
      paused: boolean,
      selector: labelSelector,
      template: podTemplate,
    }),
    status: fields({
      observedGeneration: number,
      replicas: number,
      updatedReplicas: number,
      availableReplicas: number,
      conditions,
    }),
  }),
} satisfies ApiDefinition;

export type Deployment = ObjectFrom<typeof Deployment>;

export const ReplicaSet = {
  resource: namespaced('apps/v1', 'replicasets'),
  purpose: (t) => t('This is needed to tell why pods cannot be created.'),
  scopes: [{ namespace: ANY }],
  schema: objectWith({
    spec: fields({ replicas: number, selector: labelSelector }),
    status: fields({ replicas: number, readyReplicas: number, conditions }),
  }),
} satisfies ApiDefinition;

export type ReplicaSet = ObjectFrom<typeof ReplicaSet>;

export const DaemonSet = {
  resource: namespaced('apps/v1', 'daemonsets'),
  purpose: (t) => t('This is needed to show how far a DaemonSet has rolled out.'),
  scopes: [{ namespace: ANY }],
  schema: objectWith({
    spec: fields({ selector: labelSelector }),
    status: fields({
      desiredNumberScheduled: number,
      updatedNumberScheduled: number,
      numberAvailable: number,
      numberUnavailable: number,
    }),
  }),
} satisfies ApiDefinition;

export type DaemonSet = ObjectFrom<typeof DaemonSet>;

export const StatefulSet = {
  resource: namespaced('apps/v1', 'statefulsets'),
  purpose: (t) =>
    t("This is needed to show the state of an Operator's StatefulSets, and to rehearse drains."),
  schema: objectWith({
    spec: fields({ replicas: number, podManagementPolicy: text, template: podTemplate }),
    status: fields({ readyReplicas: number }),
  }),
} satisfies ApiDefinition;

export const Job = {
  resource: namespaced('batch/v1', 'jobs'),
  purpose: (t) => t('This is needed to name the failed Job that keeps an Operator degraded.'),
  scopes: [{ namespace: ANY }],
  schema: objectWith({ status: fields({ conditions }) }),
} satisfies ApiDefinition;

export const PodDisruptionBudget = {
  resource: namespaced('policy/v1', 'poddisruptionbudgets'),
  purpose: (t) => t('This is needed to name the PodDisruptionBudget that blocks a drain.'),
  dumps: { insights: ['config/pdbs/{namespace}/*', 'config/pdbs/*'], shortNames: ['pdb', 'pdbs'] },
  schema: objectWith({
    spec: fields({
      selector: v.nullable(labelSelector),
      minAvailable: numberOrPercent,
      maxUnavailable: numberOrPercent,
      unhealthyPodEvictionPolicy: text,
    }),
    status: fields({
      observedGeneration: number,
      currentHealthy: number,
      desiredHealthy: number,
      expectedPods: number,
      disruptionsAllowed: number,
      conditions,
    }),
  }),
} satisfies ApiDefinition;

export type PodDisruptionBudget = ObjectFrom<typeof PodDisruptionBudget>;
