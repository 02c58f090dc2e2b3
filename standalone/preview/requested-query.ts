import { API_KINDS, API_RESOURCES, type ApiKind } from '../../src/cluster/kinds';
import type { Query } from '../../src/cluster/snapshot';
import { isAllowedQuery } from './allowed-queries';
import { parseFieldSelector, parseLabelSelector } from './parse-selectors';
import { KUBERNETES_PATH } from './preview-state';
import { Refusal } from './refusal';

// No name may start with a dot or hold an escape, so none can lead to another path on a live cluster.
export const NAME = String.raw`[a-z\d][a-z\d.-]*`;
const RESOURCE_PATH = new RegExp(
  `^${KUBERNETES_PATH}/(?:api|apis/(${NAME}))/(${NAME})(?:/namespaces/(${NAME}))?/(${NAME})(?:/(${NAME}))?$`,
);

function parse({ pathname, searchParams }: URL): Query<ApiKind> | undefined {
  const [, group = '', version, namespace, plural, nameInPath] = RESOURCE_PATH.exec(pathname) ?? [];
  const kind = API_KINDS.find(
    (each) => API_RESOURCES[each].group === group && API_RESOURCES[each].plural === plural,
  );
  if (!kind) return undefined;

  const labelText = searchParams.get('labelSelector');
  const fieldText = searchParams.get('fieldSelector');
  // A named object is watched through its list, with a selector for the name.
  const { 'metadata.name': selectedName, ...fields } = fieldText ? parseFieldSelector(fieldText) : {};
  const name = nameInPath ?? selectedName;
  if (name !== undefined && !new RegExp(`^${NAME}$`).test(name)) return undefined;
  return {
    kind,
    ...(version !== API_RESOURCES[kind].version && { version }),
    ...(namespace && { namespace }),
    ...(name && { name }),
    ...(labelText && { labels: parseLabelSelector(labelText) }),
    ...(Object.keys(fields).length > 0 && { fields }),
  };
}

/** The query that a request to the Kubernetes API stands for. Refuses any that the tab could not make. */
export function requestedQuery(url: URL): Query<ApiKind> {
  const query = parse(url);
  if (!query || !isAllowedQuery(query)) throw new Refusal(403, 'The preview serves only what the tab reads.');
  return query;
}
