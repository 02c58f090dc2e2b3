import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { fields, objectWith, texts } from './fields';

export const ClusterImagePolicy = {
  resource: clusterScoped('config.openshift.io/v1', 'clusterimagepolicies'),
  purpose: (t) => t('This is needed to name the signature policy that refuses an image.'),
  scopes: [{}],
  clusterReader: 'not known',
  olderVersions: ['v1alpha1'],
  schema: objectWith({
    spec: fields({ scopes: texts }),
  }),
} satisfies ApiDefinition;

export type ClusterImagePolicy = ObjectFrom<typeof ClusterImagePolicy>;
