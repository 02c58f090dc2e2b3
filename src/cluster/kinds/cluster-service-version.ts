import { type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { fields, objectWith, text } from './fields';

/** OLM copies an Operator's ClusterServiceVersion into every namespace, and marks the copies with this. */
const COPIED_FROM = 'olm.copiedFrom';

export const ClusterServiceVersion = {
  resource: namespaced('operators.coreos.com/v1alpha1', 'clusterserviceversions'),
  purpose: (t) => t('This is needed to name the installed Operators that do not support the next version.'),
  scopes: [{ withoutLabel: COPIED_FROM }],
  clusterReader: 'yes',
  annotations: ['operatorframework.io/properties'],
  schema: objectWith({
    spec: fields({ displayName: text, version: text }),
    status: fields({ phase: text, reason: text, message: text }),
  }),
} satisfies ApiDefinition;

export type ClusterServiceVersion = ObjectFrom<typeof ClusterServiceVersion>;
