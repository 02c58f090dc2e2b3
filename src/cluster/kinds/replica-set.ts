import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { conditions, fields, labelSelector, number, objectWith } from './fields';

export const ReplicaSet = {
  resource: namespaced('apps/v1', 'replicasets'),
  purpose: (t) => t('This is needed to tell why pods cannot be created.'),
  scopes: [{ namespace: ANY }],
  clusterReader: 'yes',
  schema: objectWith({
    spec: fields({ replicas: number, selector: labelSelector }),
    status: fields({ replicas: number, readyReplicas: number, conditions }),
  }),
} satisfies ApiDefinition;

export type ReplicaSet = ObjectFrom<typeof ReplicaSet>;
