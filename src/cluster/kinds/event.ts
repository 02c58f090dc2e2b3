import * as v from 'valibot';
import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { fields, number, objectWith, text, time } from './fields';

export const Event = {
  resource: namespaced('v1', 'events'),
  purpose: (t) => t('This is needed to show recent events and the errors of a drain.'),
  scopes: [
    { namespace: ANY, fields: { type: 'Warning' } },
    { namespace: ANY, fields: { 'involvedObject.name': ANY } },
  ],
  clusterReader: 'yes',
  dumps: { insights: ['events/{namespace}'], sampledByInsights: true },
  schema: objectWith({
    type: text,
    reason: text,
    message: text,
    count: number,
    reportingComponent: text,
    source: fields({ component: text }),
    involvedObject: fields({ kind: text, name: text, namespace: text, fieldPath: text }),
    firstTimestamp: v.nullable(time),
    lastTimestamp: v.nullable(time),
    eventTime: v.nullable(time),
    series: v.nullable(fields({ count: number, lastObservedTime: time })),
  }),
} satisfies ApiDefinition;

export type Event = ObjectFrom<typeof Event>;
