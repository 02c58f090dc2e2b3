import { API_RESOURCES, isApiKind } from './kinds';
import type { Resource } from './resource';

// `..` survives encoding, and would leave the intended page.
const segment = (text: string): string => (/^\.{1,2}$/.test(text) ? '_' : encodeURIComponent(text));

/** The console's own page for an object, where its kind is one that we know. */
export function consolePath({ kind, name, namespace }: Resource): string | undefined {
  if (kind === 'Namespace') return `/k8s/cluster/namespaces/${segment(name)}`;
  if (!isApiKind(kind)) return undefined;
  const { group, version, plural, namespaced } = API_RESOURCES[kind];
  if (namespaced && !namespace) return undefined;
  const type = group === '' || group === 'apps' ? plural : `${group}~${version}~${kind}`;
  return `/k8s/${namespace ? `ns/${segment(namespace)}` : 'cluster'}/${type}/${segment(name)}`;
}

export const podsPath = (namespace: string): string => `/k8s/ns/${segment(namespace)}/pods`;

export const logPath = ({ name, namespace = '' }: Resource, container: string): string =>
  `${podsPath(namespace)}/${segment(name)}/logs?container=${encodeURIComponent(container)}`;

export const rawLogPath = (
  { name, namespace = '' }: Resource,
  container: string,
  previous: boolean,
): string =>
  `/api/kubernetes/api/v1/namespaces/${segment(namespace)}/pods/${segment(name)}/log?container=${encodeURIComponent(container)}&previous=${String(previous)}`;

/** No console page selects the previous log by URL, so this is its raw text. */
export const previousLogPath = (pod: Resource, container: string): string => rawLogPath(pod, container, true);

/** An address from the cluster may become a link only if it is a web address. */
export function webAddress(text: string | undefined): string | undefined {
  try {
    const url = new URL(text ?? '');
    return url.protocol === 'https:' || url.protocol === 'http:' ? url.href : undefined;
  } catch {
    return undefined;
  }
}
