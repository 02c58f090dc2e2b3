import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { fields, labelSelector, number, objectWith } from './fields';

export const DaemonSet = {
  resource: namespaced('apps/v1', 'daemonsets'),
  purpose: (t) => t('This is needed to show how far a DaemonSet has rolled out.'),
  scopes: [{ namespace: ANY }],
  clusterReader: 'yes',
  schema: objectWith({
    spec: fields({ selector: labelSelector }),
    status: fields({
      desiredNumberScheduled: number,
      updatedNumberScheduled: number,
      numberAvailable: number,
      numberUnavailable: number,
    }),
  }),
} satisfies ApiDefinition;

export type DaemonSet = ObjectFrom<typeof DaemonSet>;
