import { ANY, type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { conditions, fields, objectWith, text } from './fields';

export const MachineConfigNode = {
  resource: clusterScoped('machineconfiguration.openshift.io/v1', 'machineconfignodes'),
  purpose: (t) => t("This is needed to show the times of a node's steps."),
  scopes: [{ name: ANY }],
  clusterReader: 'yes',
  olderVersions: ['v1alpha1'],
  dumps: { shortNames: ['mcn'] },
  schema: objectWith({
    spec: fields({ configVersion: fields({ desired: text }) }),
    status: fields({ conditions }),
  }),
} satisfies ApiDefinition;

export type MachineConfigNode = ObjectFrom<typeof MachineConfigNode>;
