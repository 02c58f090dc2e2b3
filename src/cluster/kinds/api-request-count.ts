import * as v from 'valibot';
import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { fields, number, objectWith, text } from './fields';

const caller = fields({ username: text, userAgent: text, requestCount: number });
const hour = fields({ byNode: v.nullable(v.array(fields({ byUser: v.nullable(v.array(caller)) }))) });

export const APIRequestCount = {
  resource: clusterScoped('apiserver.openshift.io/v1', 'apirequestcounts'),
  purpose: (t) => t('This is needed to name the callers of APIs that the next version removes.'),
  scopes: [{}],
  clusterReader: 'no',
  schema: objectWith({
    status: fields({
      removedInRelease: text,
      requestCount: number,
      currentHour: hour,
      last24h: v.nullable(v.array(hour)),
    }),
  }),
} satisfies ApiDefinition;

export type APIRequestCount = ObjectFrom<typeof APIRequestCount>;
