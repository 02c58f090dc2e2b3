// The core API group.
import * as v from 'valibot';
import { ANY, type ApiDefinition, clusterScoped, namespaced, type ObjectFrom } from './definition';
import {
  boolean,
  conditions,
  fields,
  number,
  objectWith,
  optional,
  text,
  textMap,
  texts,
  time,
} from './fields';
import { nodeSelector, podSpec } from './pod-spec';

const nodeInfo = fields({
  architecture: text,
  operatingSystem: text,
  osImage: text,
  kernelVersion: text,
  kubeletVersion: text,
  containerRuntimeVersion: text,
});

export const Node = {
  resource: clusterScoped('v1', 'nodes'),
  purpose: (t) => t('This is needed to show the phase of each node.'),
  dumps: { insights: ['config/node/*'] },
  annotations: ['machineconfiguration.openshift.io/', 'sriovnetwork.openshift.io/state', 'cluster.x-k8s.io/'],
  schema: objectWith({
    spec: fields({
      unschedulable: boolean,
      taints: v.array(v.object({ key: text, ...optional({ value: text, effect: text, timeAdded: time }) })),
    }),
    status: fields({ conditions, nodeInfo, allocatable: textMap }),
  }),
} satisfies ApiDefinition;

export type Node = ObjectFrom<typeof Node>;
export type NodeInfo = v.InferOutput<typeof nodeInfo>;

const containerState = fields({
  waiting: fields({ reason: text, message: text }),
  running: fields({ startedAt: time }),
  terminated: fields({ exitCode: number, reason: text, message: text, startedAt: time, finishedAt: time }),
});

const containerStatus = v.object({
  name: text,
  ...optional({
    image: text,
    ready: boolean,
    restartCount: number,
    state: containerState,
    lastState: containerState,
  }),
});

export const Pod = {
  resource: namespaced('v1', 'pods'),
  purpose: (t) => t('This is needed to name the pod that blocks an Operator or a drain.'),
  scopes: [{ namespace: ANY }, { fields: { 'spec.nodeName': ANY } }, { withoutLabel: 'job-name' }],
  subresources: ['log'],
  dumps: {
    gather: ['namespaces/{namespace}/pods/{name}/{name}'],
    insights: ['config/pod/{namespace}/*'],
    sampledByInsights: true,
  },
  annotations: [
    'kubernetes.io/config.mirror',
    'kubectl.kubernetes.io/default-container',
    'openshift.io/scc',
    'openshift.io/required-scc',
    'kubevirt.io/migrationJobName',
    // These name the policies that changed the pod and the paths that they changed, without the values.
    'policies.kyverno.io/last-applied-patches',
    'gatekeeper.sh/mutations',
  ],
  schema: objectWith({
    spec: podSpec,
    status: fields({
      phase: text,
      reason: text,
      message: text,
      conditions,
      containerStatuses: v.array(containerStatus),
      initContainerStatuses: v.array(containerStatus),
    }),
  }),
} satisfies ApiDefinition;

export type Pod = ObjectFrom<typeof Pod>;
export type ContainerStatus = v.InferOutput<typeof containerStatus>;

export const Event = {
  resource: namespaced('v1', 'events'),
  purpose: (t) => t('This is needed to show recent events and the errors of a drain.'),
  scopes: [
    { namespace: ANY, fields: { type: 'Warning' } },
    { namespace: ANY, fields: { 'involvedObject.name': ANY } },
  ],
  dumps: { insights: ['events/{namespace}'], sampledByInsights: true },
  schema: objectWith({
    type: text,
    reason: text,
    message: text,
    count: number,
    source: fields({ component: text }),
    involvedObject: fields({ kind: text, name: text, namespace: text }),
    firstTimestamp: v.nullable(time),
    lastTimestamp: v.nullable(time),
    eventTime: v.nullable(time),
    series: v.nullable(fields({ count: number, lastObservedTime: time })),
  }),
} satisfies ApiDefinition;

export type Event = ObjectFrom<typeof Event>;

export const PersistentVolumeClaim = {
  resource: namespaced('v1', 'persistentvolumeclaims'),
  purpose: (t) => t('This is needed to name the PersistentVolumeClaim that a pod waits for.'),
  scopes: [{ namespace: ANY }],
  dumps: { shortNames: ['pvc'] },
  schema: objectWith({
    spec: fields({ accessModes: texts, volumeName: text }),
    status: fields({ phase: text }),
  }),
} satisfies ApiDefinition;

export const PersistentVolume = {
  resource: clusterScoped('v1', 'persistentvolumes'),
  purpose: (t) => t('This is needed to tell which nodes can reach the volume of an evicted pod.'),
  dumps: { shortNames: ['pv'] },
  schema: objectWith({
    spec: fields({
      claimRef: fields({ namespace: text, name: text }),
      nodeAffinity: fields({ required: nodeSelector }),
    }),
    status: fields({ phase: text }),
  }),
} satisfies ApiDefinition;

export type PersistentVolume = ObjectFrom<typeof PersistentVolume>;

export const ResourceQuota = {
  resource: namespaced('v1', 'resourcequotas'),
  purpose: (t) => t('This is needed to tell whether the replacement of an evicted pod is admitted.'),
  dumps: { shortNames: ['quota', 'quotas'] },
  schema: objectWith({
    spec: fields({
      scopes: texts,
      scopeSelector: fields({
        matchExpressions: v.array(fields({ scopeName: text, operator: text, values: texts })),
      }),
    }),
    status: fields({ hard: textMap, used: textMap }),
  }),
} satisfies ApiDefinition;

export type ResourceQuota = ObjectFrom<typeof ResourceQuota>;

export const LimitRange = {
  resource: namespaced('v1', 'limitranges'),
  purpose: (t) => t('This is needed to tell whether a new pod gets the requests that a quota demands.'),
  scopes: [{ namespace: ANY }],
  dumps: { shortNames: ['limits'] },
  schema: objectWith({
    spec: fields({ limits: v.array(fields({ default: textMap, defaultRequest: textMap })) }),
  }),
} satisfies ApiDefinition;

export type LimitRange = ObjectFrom<typeof LimitRange>;

export const Namespace = {
  resource: clusterScoped('v1', 'namespaces'),
  purpose: (t) => t('This is needed to tell which pods a webhook has to admit.'),
  dumps: { shortNames: ['ns'] },
  annotations: ['openshift.io/node-selector'],
  schema: objectWith({}),
} satisfies ApiDefinition;
