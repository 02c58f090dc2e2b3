import type { WatchK8sResource } from '@openshift-console/dynamic-plugin-sdk';
import { API_RESOURCES, type ApiKind } from '../cluster/kinds';
import { fieldSelectorText, type Query } from '../cluster/query';

export const PAGE_SIZE = 250;

/**
 * The console shares a watch among all who ask in the same words, and restarts it only when the last
 * has left. The page size and the selector by name repeat its defaults, and so make the watch ours alone.
 */
export function watchResource({
  kind,
  version,
  namespace,
  name,
  labels,
  fields,
}: Query<ApiKind>): WatchK8sResource {
  const { group, version: usualVersion } = API_RESOURCES[kind];
  const common = {
    groupVersionKind: { ...(group && { group }), version: version ?? usualVersion, kind },
    ...(namespace && { namespace }),
  };
  if (name !== undefined) return { ...common, name, fieldSelector: `metadata.name=${name}` };
  return {
    ...common,
    isList: true,
    limit: PAGE_SIZE,
    ...(labels && { selector: labels }),
    ...(fields && { fieldSelector: fieldSelectorText(fields) }),
  };
}
