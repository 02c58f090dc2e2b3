import * as v from 'valibot';
import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import {
  boolean,
  conditions,
  fields,
  named,
  number,
  objectWith,
  optional,
  text,
  textMap,
  time,
} from './fields';

export const containers = v.array(v.object({ name: text, ...optional({ image: text }) }));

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
  scopes: [{ namespace: ANY }, { fields: { 'spec.nodeName': ANY } }, { withoutLabel: 'pod-template-hash' }],
  clusterReader: 'yes',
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
    'kubevirt.io/domain',
    'kubevirt.io/migrationJobName',
    // These name the policies that changed the pod and the paths that they changed, without the values.
    'policies.kyverno.io/last-applied-patches',
    'gatekeeper.sh/mutations',
  ],
  schema: objectWith({
    spec: fields({
      nodeName: text,
      nodeSelector: textMap,
      imagePullSecrets: v.array(named),
      terminationGracePeriodSeconds: number,
      containers,
      initContainers: containers,
      volumes: v.array(fields({ persistentVolumeClaim: fields({ claimName: text }), emptyDir: fields({}) })),
    }),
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
