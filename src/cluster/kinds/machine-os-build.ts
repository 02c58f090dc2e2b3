import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { conditions, fields, named, objectWith, time } from './fields';

export const MachineOSBuild = {
  resource: clusterScoped('machineconfiguration.openshift.io/v1', 'machineosbuilds'),
  purpose: (t) => t('This is needed to show the OS image builds that nodes wait for.'),
  scopes: [{}],
  clusterReader: 'yes',
  annotations: ['machineconfiguration.openshift.io/'],
  schema: objectWith({
    spec: fields({ machineConfig: named, machineOSConfig: named }),
    status: fields({ buildStart: time, buildEnd: time, conditions }),
  }),
} satisfies ApiDefinition;

export type MachineOSBuild = ObjectFrom<typeof MachineOSBuild>;
