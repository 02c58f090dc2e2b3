import * as v from 'valibot';
import type { Definition, ObjectFrom } from './definition';
import { clusterObject, optional, textMap, time } from './fields';

/** A firing Prometheus alert, shaped like an object so that it travels the same way. */
export const Alert = {
  purpose: (t) => t('This is needed to show related alerts and their runbooks.'),
  dumps: {
    gather: ['monitoring/prometheus/rules', 'monitoring/alerts'],
    insights: ['config/alerts'],
    shortNames: ['alerts'],
  },
  schema: v.object({
    ...clusterObject.entries,
    labels: textMap,
    annotations: textMap,
    ...optional({ activeAt: time }),
  }),
} satisfies Definition;

export type Alert = ObjectFrom<typeof Alert>;
