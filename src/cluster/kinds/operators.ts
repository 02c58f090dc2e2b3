// The objects of operator.openshift.io, through which an admin can stop an Operator of the release.
import { type ApiDefinition, clusterScoped } from './definition';
import { conditions, fields, objectWith, text } from './fields';

const schema = objectWith({ spec: fields({ managementState: text }), status: fields({ conditions }) });

const operatorObject = (plural: string, name = 'cluster'): ApiDefinition & { schema: typeof schema } => ({
  resource: clusterScoped('operator.openshift.io/v1', plural),
  purpose: (t) => t('This is needed to tell whether its Operator is Unmanaged.'),
  scopes: [{ name }],
  needsGroup: true,
  clusterReader: 'no',
  schema,
});

export const Authentication = operatorObject('authentications');
export const Console = operatorObject('consoles');
export const DNS = operatorObject('dnses', 'default');
export const Network = operatorObject('networks');

export const KubeAPIServer = {
  ...operatorObject('kubeapiservers'),
  purpose: (t) => t('This is needed to name the conversion webhooks that the API server cannot reach.'),
} satisfies ApiDefinition;
