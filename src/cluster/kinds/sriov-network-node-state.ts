import { type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { fields, objectWith, text } from './fields';

export const SriovNetworkNodeState = {
  resource: namespaced('sriovnetwork.openshift.io/v1', 'sriovnetworknodestates'),
  purpose: (t) =>
    t('This is needed to tell why the SR-IOV Operator keeps a node or a MachineConfigPool waiting.'),
  scopes: [{}],
  clusterReader: 'through its Operator',
  schema: objectWith({ status: fields({ syncStatus: text, lastSyncError: text }) }),
} satisfies ApiDefinition;

export type SriovNetworkNodeState = ObjectFrom<typeof SriovNetworkNodeState>;
