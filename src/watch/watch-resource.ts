import type { WatchK8sResource } from '@openshift-console/dynamic-plugin-sdk';
import { API_RESOURCES, type ApiKind } from '../cluster/kinds';
import { CONSOLE_PAGE_SIZE } from '../cluster/pool-membership';
import { fieldSelectorText, type Query } from '../cluster/snapshot';

/**
 * The console shares one watch among identical requests, and restarts it only when the last user has left.
 * Spelling out its defaults (the page size, the selector by name) makes our requests differ, so that we can restart ours.
 */
export function watchResource(query: Query<ApiKind>): WatchK8sResource {
  const { kind, version, namespace, name, labels, fields } = query;
  const { group, version: usualVersion } = API_RESOURCES[kind];
  const common = {
    groupVersionKind: { ...(group && { group }), version: version ?? usualVersion, kind },
    ...(namespace && { namespace }),
  };
  if (name !== undefined) return { ...common, name, fieldSelector: `metadata.name=${name}` };
  return {
    ...common,
    isList: true,
    limit: CONSOLE_PAGE_SIZE,
    ...(labels && { selector: labels }),
    ...(fields && { fieldSelector: fieldSelectorText(fields) }),
  };
}
