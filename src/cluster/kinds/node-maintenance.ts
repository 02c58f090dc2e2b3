import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { fields, objectWith, text } from './fields';

export const NodeMaintenance = {
  resource: clusterScoped('nodemaintenance.medik8s.io/v1beta1', 'nodemaintenances'),
  purpose: (t) => t('This is needed to name the maintenance that keeps a node cordoned.'),
  scopes: [{}],
  clusterReader: 'through its Operator',
  schema: objectWith({
    spec: fields({ nodeName: text, reason: text }),
    status: fields({ phase: text }),
  }),
} satisfies ApiDefinition;

export type NodeMaintenance = ObjectFrom<typeof NodeMaintenance>;
