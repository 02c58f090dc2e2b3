import type { WatchK8sResource } from '@openshift-console/dynamic-plugin-sdk';
import { API_RESOURCES, isApiKind } from '../../../../src/cluster/kinds';
import { selectorText } from '../../../../src/cluster/selectors';
import { KUBERNETES_PATH } from '../../preview-state';

/** The path of a resource's list, or undefined for a kind that the stand-in has no model of. */
export function collectionPath({ groupVersionKind, namespace }: WatchK8sResource): string | undefined {
  if (!groupVersionKind || !isApiKind(groupVersionKind.kind)) return undefined;
  const { group, plural } = API_RESOURCES[groupVersionKind.kind];
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `${KUBERNETES_PATH}/${group ? `apis/${group}` : 'api'}/${groupVersionKind.version}${scope}/${plural}`;
}

export function selectorParameters({ selector, fieldSelector }: WatchK8sResource): Record<string, string> {
  return {
    ...(selector && { labelSelector: selectorText(selector) }),
    ...(fieldSelector && { fieldSelector }),
  };
}

export const withParameters = (path: string, parameters: Record<string, string>): string =>
  `${path}?${new URLSearchParams(parameters).toString()}`;
