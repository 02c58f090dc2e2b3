import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { fields, objectWith, text } from './fields';

export const Infrastructure = {
  resource: clusterScoped('config.openshift.io/v1', 'infrastructures'),
  purpose: (t) => t("This is needed to tell the cluster's name and topology."),
  scopes: [{ name: 'cluster' }],
  clusterReader: 'yes',
  dumps: { insights: ['config/infrastructure'] },
  schema: objectWith({
    status: fields({
      controlPlaneTopology: text,
      infrastructureTopology: text,
      infrastructureName: text,
      apiServerURL: text,
    }),
  }),
} satisfies ApiDefinition;

export type Infrastructure = ObjectFrom<typeof Infrastructure>;
