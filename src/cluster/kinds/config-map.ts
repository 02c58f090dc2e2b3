import * as v from 'valibot';
import { type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { objectWith, textMap } from './fields';

export const ConfigMap = {
  resource: namespaced('v1', 'configmaps'),
  purpose: (t) => t('This is needed to name the administrator acknowledgments that an update requires.'),
  scopes: [
    { namespace: 'openshift-config-managed', name: 'admin-gates' },
    { namespace: 'openshift-config', name: 'admin-acks' },
  ],
  clusterReader: 'yes',
  schema: objectWith({
    data: v.nullable(textMap),
  }),
} satisfies ApiDefinition;

export type ConfigMap = ObjectFrom<typeof ConfigMap>;
