import * as v from 'valibot';
import { fields, labelSelector, named, objectWith, optional, text, texts } from './fields';

export const webhookConfiguration = objectWith({
  webhooks: v.array(
    v.object({
      name: text,
      ...optional({
        failurePolicy: text,
        clientConfig: fields({ service: v.object({ namespace: text, name: text }) }),
        rules: v.array(fields({ operations: texts, apiGroups: texts, resources: texts })),
        namespaceSelector: labelSelector,
        objectSelector: labelSelector,
        matchConditions: v.array(named),
      }),
    }),
  ),
});
