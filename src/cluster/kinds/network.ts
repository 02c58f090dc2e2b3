// How the cluster reaches the outside, and whether its pods reach each other.
import * as v from 'valibot';
import { type ApiDefinition, clusterScoped, namespaced } from './definition';
import { conditions, fields, objectWith, text, texts } from './fields';

export const Proxy = {
  resource: clusterScoped('config.openshift.io/v1', 'proxies'),
  purpose: (t) => t("This is needed to tell whether a connection bypasses the cluster's proxy."),
  scopes: [{ name: 'cluster' }],
  dumps: { insights: ['config/proxy'] },
  schema: objectWith({ status: fields({ httpsProxy: text, noProxy: text }) }),
} satisfies ApiDefinition;

const mirrors = v.array(fields({ source: text, mirrors: texts }));

export const ImageDigestMirrorSet = {
  resource: clusterScoped('config.openshift.io/v1', 'imagedigestmirrorsets'),
  purpose: (t) => t('This is needed to tell whether a release has a mirror.'),
  clusterReader: 'no',
  dumps: { shortNames: ['idms'] },
  schema: objectWith({ spec: fields({ imageDigestMirrors: mirrors }) }),
} satisfies ApiDefinition;

export const ImageContentSourcePolicy = {
  ...ImageDigestMirrorSet,
  resource: clusterScoped('operator.openshift.io/v1alpha1', 'imagecontentsourcepolicies'),
  dumps: { shortNames: ['icsp'] },
  schema: objectWith({ spec: fields({ repositoryDigestMirrors: mirrors }) }),
} satisfies ApiDefinition;

export const PodNetworkConnectivityCheck = {
  resource: namespaced('controlplane.operator.openshift.io/v1alpha1', 'podnetworkconnectivitychecks'),
  purpose: (t) => t('This is needed to tell whether pods on different nodes reach each other.'),
  scopes: [{ namespace: 'openshift-network-diagnostics' }],
  clusterReader: 'not known',
  schema: objectWith({ status: fields({ conditions }) }),
} satisfies ApiDefinition;
