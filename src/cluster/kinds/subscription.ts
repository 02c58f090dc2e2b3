import { type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { conditions, fields, objectWith, text } from './fields';

export const Subscription = {
  resource: namespaced('operators.coreos.com/v1alpha1', 'subscriptions'),
  purpose: (t) => t('This is needed to tell how an installed Operator gets its updates.'),
  scopes: [{}],
  clusterReader: 'yes',
  schema: objectWith({
    spec: fields({ name: text, channel: text, installPlanApproval: text }),
    status: fields({
      state: text,
      installedCSV: text,
      currentCSV: text,
      installPlanRef: fields({ namespace: text, name: text }),
      conditions,
    }),
  }),
} satisfies ApiDefinition;

export type Subscription = ObjectFrom<typeof Subscription>;
