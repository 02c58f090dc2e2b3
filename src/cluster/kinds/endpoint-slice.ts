import * as v from 'valibot';
import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { boolean, fields, objectWith, text } from './fields';

export const EndpointSlice = {
  resource: namespaced('discovery.k8s.io/v1', 'endpointslices'),
  purpose: (t) => t("This is needed to tell whether a webhook's Service has a ready pod."),
  scopes: [{ namespace: ANY }],
  clusterReader: 'yes',
  schema: objectWith({
    endpoints: v.nullable(
      v.array(
        fields({
          conditions: fields({ ready: boolean }),
          nodeName: text,
          targetRef: fields({ kind: text, namespace: text, name: text }),
        }),
      ),
    ),
  }),
} satisfies ApiDefinition;

export type EndpointSlice = ObjectFrom<typeof EndpointSlice>;
