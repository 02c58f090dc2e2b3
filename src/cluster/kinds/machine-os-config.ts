import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { fields, named, objectWith, text } from './fields';

export const MachineOSConfig = {
  resource: clusterScoped('machineconfiguration.openshift.io/v1', 'machineosconfigs'),
  purpose: (t) => t('This is needed to tell which MachineConfigPools use a layered OS image.'),
  scopes: [{}],
  clusterReader: 'yes',
  annotations: ['machineconfiguration.openshift.io/'],
  schema: objectWith({
    spec: fields({ machineConfigPool: named }),
    status: fields({ currentImagePullSpec: text }),
  }),
} satisfies ApiDefinition;

export type MachineOSConfig = ObjectFrom<typeof MachineOSConfig>;
