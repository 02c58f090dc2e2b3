import * as v from 'valibot';
import { type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { conditions, fields, labelSelector, number, numberOrPercent, objectWith, text } from './fields';

export const PodDisruptionBudget = {
  resource: namespaced('policy/v1', 'poddisruptionbudgets'),
  purpose: (t) => t('This is needed to name the PodDisruptionBudget that blocks a drain.'),
  scopes: [{}],
  clusterReader: 'yes',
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
