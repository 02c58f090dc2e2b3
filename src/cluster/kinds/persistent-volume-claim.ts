import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { fields, objectWith, text, texts } from './fields';

export const PersistentVolumeClaim = {
  resource: namespaced('v1', 'persistentvolumeclaims'),
  purpose: (t) => t('This is needed to name the PersistentVolumeClaim that a pod waits for.'),
  scopes: [{ namespace: ANY }],
  clusterReader: 'yes',
  dumps: { shortNames: ['pvc'] },
  schema: objectWith({
    spec: fields({ accessModes: texts, storageClassName: text, volumeName: text }),
    status: fields({ phase: text }),
  }),
} satisfies ApiDefinition;

export type PersistentVolumeClaim = ObjectFrom<typeof PersistentVolumeClaim>;
