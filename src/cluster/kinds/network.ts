// How the cluster reaches the outside, and whether its pods reach each other.
import { type ApiDefinition, clusterScoped, namespaced } from './definition';
import { conditions, fields, objectWith, text } from './fields';

export const Proxy = {
  resource: clusterScoped('config.openshift.io/v1', 'proxies'),
  purpose: (t) => t("This is needed to tell whether a connection bypasses the cluster's proxy."),
  scopes: [{ name: 'cluster' }],
  dumps: { insights: ['config/proxy'] },
  schema: objectWith({ status: fields({ httpsProxy: text, noProxy: text }) }),
} satisfies ApiDefinition;

export const PodNetworkConnectivityCheck = {
  resource: namespaced('controlplane.operator.openshift.io/v1alpha1', 'podnetworkconnectivitychecks'),
  purpose: (t) => t('This is needed to tell whether pods on different nodes reach each other.'),
  scopes: [{ namespace: 'openshift-network-diagnostics' }],
  clusterReader: 'not known',
  schema: objectWith({ status: fields({ conditions }) }),
} satisfies ApiDefinition;
