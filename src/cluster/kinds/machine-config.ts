import { ANY, type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { fields, objectWith, text } from './fields';

export const MachineConfig = {
  resource: clusterScoped('machineconfiguration.openshift.io/v1', 'machineconfigs'),
  purpose: (t) => t("This is needed to show each node's OpenShift version."),
  scopes: [{ name: ANY }],
  clusterReader: 'no',
  role: 'machineConfigReader',
  dumps: { insights: ['config/machineconfigs/*'], shortNames: ['mc'] },
  annotations: ['machineconfiguration.openshift.io/'],
  schema: objectWith({
    // The rest of a MachineConfig holds the cluster's pull secret.
    spec: fields({ osImageURL: text }),
  }),
} satisfies ApiDefinition;

export type MachineConfig = ObjectFrom<typeof MachineConfig>;
