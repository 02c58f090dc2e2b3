import type { Resource } from '../resource';
import { NAME } from './operators';

const NAMESPACED = 'DaemonSet|Deployment|StatefulSet|ConfigMap|Secret|Service|Route|PersistentVolumeClaim';
const CLUSTER_SCOPED =
  'ValidatingWebhookConfiguration|MutatingWebhookConfiguration|CustomResourceDefinition|APIService|StorageClass|SecurityContextConstraints';
const ONLY_IN_MANIFESTS =
  'ServiceAccount|Namespace|Role|RoleBinding|ClusterRole|ClusterRoleBinding|PrometheusRule|ServiceMonitor|ClusterOperator|CredentialsRequest|ImageStream|NetworkPolicy|Job|CronJob';
const KINDS = [NAMESPACED, CLUSTER_SCOPED, ONLY_IN_MANIFESTS].join('|').split('|');

/** Messages write a kind in any case. */
export const kindNamed = (word: string): string =>
  KINDS.find((known) => known.toLowerCase() === word.toLowerCase()) ?? word;

const isNamespaced = (kind: string): boolean => NAMESPACED.split('|').includes(kind);

const KIND = `(?<kind>${NAMESPACED}|${CLUSTER_SCOPED})`;
const NAMESPACE = '(?<namespace>[a-z][a-z0-9-]{0,62})';
const ID = `/?(?:${NAMESPACE}/)?(?<name>${NAME})`;

// Each operator has its own way to name an object. Those that give the namespace come first.
const FORMS = [
  `Kind=${KIND}\\) ${ID}`,
  `\\b${KIND}(?:Rollout of| failed:)? "?/?${NAMESPACE}/(?<name>${NAME})`,
  `"${NAMESPACE}/(?<name>${NAME})" ${KIND}`,
  `\\b${KIND}s?(?:\\.[a-z0-9.]{1,60})?/(?<name>${NAME}) -n ${NAMESPACE}`,
  `\\b${KIND}/(?<name>[a-z0-9-]{1,253})\\.(?<namespace>openshift-[a-z0-9-]{1,53})`,
  `\\b${KIND}(?:e?s)?(?:\\.[a-z0-9.]{1,60})?(?: "|/)(?<name>${NAME})"?(?: in (?:the )?namespace "?${NAMESPACE})?`,
].map((form) => new RegExp(form, 'i'));

export const lacksNamespace = ({ kind, namespace }: Resource): boolean => !namespace && isNamespaced(kind);

/** The object that an operator's message is about. */
export function objectNamedIn(message = ''): Resource | undefined {
  // The object in a request that failed on its way is not what is wrong.
  const text = message
    .slice(0, 4000)
    .replaceAll('\\', '')
    .replace(/https?:\S+/g, '');
  const found = FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
  if (!found?.kind || !found.name) return undefined;
  const [kind, { namespace }] = [kindNamed(found.kind), found];
  return { kind, name: found.name.replace(/\.$/, ''), ...(namespace && isNamespaced(kind) && { namespace }) };
}

/** The nodes whose fsync is about as slow as the worst, from the etcd operator's event. */
export function slowDisksIn(message = ''): string[] {
  const members = [
    ...message.slice(0, 4000).matchAll(new RegExp(`etcd-(${NAME})=(\\d{1,9}\\.\\d{1,9})`, 'g')),
  ];
  const worst = Math.max(...members.map((match) => Number(match[2])));
  return members.flatMap(([, node, seconds]) => (node && Number(seconds) >= worst / 2 ? [node] : []));
}
