import { API_RESOURCES, type ApiKind } from '../../src/cluster/kinds';
import { selectorText } from '../../src/cluster/selectors';
import { fieldSelectorText, type Query } from '../../src/cluster/snapshot';

export type ApiQuery = Query<ApiKind>;

/** No object has such a name, and in a path it would lead to another resource. */
const leavesThePath = (segment: string | undefined): boolean =>
  segment !== undefined && /^\.{0,2}$/.test(segment);

export const isApiQuery = (query: Query): query is ApiQuery =>
  Object.hasOwn(API_RESOURCES, query.kind) &&
  ![query.version, query.namespace, query.name].some(leavesThePath);

function resourcePath({ kind, version, namespace }: ApiQuery): string {
  const resource = API_RESOURCES[kind];
  const segments = [
    ...(resource.group ? ['apis', resource.group] : ['api']),
    version ?? resource.version,
    ...(resource.namespaced && namespace ? ['namespaces', namespace] : []),
    resource.plural,
  ];
  return `/${segments.map(encodeURIComponent).join('/')}`;
}

export const objectPath = (query: ApiQuery): string =>
  `${resourcePath(query)}/${encodeURIComponent(query.name ?? '')}`;

/**
 * A query by name is sent as a list with a field selector, which gives a resourceVersion to watch from even
 * when empty.
 */
export function listPath(query: ApiQuery, parameters: Record<string, string>): string {
  const fields = {
    ...query.fields,
    ...(query.name && { 'metadata.name': query.name.replace(/[\\,=]/g, '\\$&') }),
  };
  const all = {
    labelSelector: selectorText(query.labels ?? {}),
    fieldSelector: fieldSelectorText(fields),
    ...parameters,
  };
  return `${resourcePath(query)}?${new URLSearchParams(Object.entries(all).filter(([, value]) => value)).toString()}`;
}
