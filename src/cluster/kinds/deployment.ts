import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { conditions, fields, labelSelector, number, objectWith } from './fields';
import { containers } from './pod';

export const Deployment = {
  resource: namespaced('apps/v1', 'deployments'),
  purpose: (t) => t("This is needed to show the state of an Operator's Deployments."),
  scopes: [{ namespace: ANY, name: ANY }],
  clusterReader: 'yes',
  schema: objectWith({
    spec: fields({
      replicas: number,
      selector: labelSelector,
      template: fields({ spec: fields({ containers }) }),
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
