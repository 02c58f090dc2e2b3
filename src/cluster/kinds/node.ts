import * as v from 'valibot';
import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { boolean, conditions, fields, objectWith, optional, text, time } from './fields';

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
  scopes: [{}],
  clusterReader: 'yes',
  dumps: { insights: ['config/node/*'] },
  annotations: ['machineconfiguration.openshift.io/', 'sriovnetwork.openshift.io/state', 'cluster.x-k8s.io/'],
  schema: objectWith({
    spec: fields({
      unschedulable: boolean,
      taints: v.array(v.object({ key: text, ...optional({ value: text, effect: text, timeAdded: time }) })),
    }),
    status: fields({ conditions, nodeInfo }),
  }),
} satisfies ApiDefinition;

export type Node = ObjectFrom<typeof Node>;
export type NodeInfo = v.InferOutput<typeof nodeInfo>;
