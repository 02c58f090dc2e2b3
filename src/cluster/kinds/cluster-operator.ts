import * as v from 'valibot';
import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { conditions, fields, objectWith, optional, text } from './fields';

export const ClusterOperator = {
  resource: clusterScoped('config.openshift.io/v1', 'clusteroperators'),
  purpose: (t) => t('This is needed to show the state of each cluster Operator.'),
  scopes: [{}],
  clusterReader: 'yes',
  dumps: { insights: ['config/clusteroperator/*'], shortNames: ['co', 'operators'] },
  annotations: ['include.release.openshift.io/', 'exclude.release.openshift.io/'],
  schema: objectWith({
    status: fields({
      conditions,
      versions: v.nullable(v.array(v.object({ name: text, version: text }))),
      relatedObjects: v.nullable(
        v.array(v.object({ resource: text, name: text, ...optional({ group: text, namespace: text }) })),
      ),
    }),
  }),
} satisfies ApiDefinition;

export type ClusterOperator = ObjectFrom<typeof ClusterOperator>;
