import { type ApiKind, DEFINITIONS } from '../../src/cluster/kinds';
import { ANY, type QueryScope } from '../../src/cluster/kinds/definition';
import type { Query } from '../../src/cluster/snapshot';

const fits = (wanted: string | undefined, given: string | undefined): boolean =>
  wanted === undefined || (wanted === ANY ? Boolean(given) : given === wanted);

function isWithin(
  { namespace, name, fields = {}, withLabel, withoutLabel }: QueryScope,
  query: Query,
): boolean {
  const tests = (label: string | undefined, wanted: string): boolean =>
    label === undefined ||
    (query.labels?.matchExpressions ?? []).some(({ key, operator }) => key === label && operator === wanted);
  return (
    fits(namespace, query.namespace) &&
    fits(name, query.name) &&
    Object.entries(fields).every(([path, value]) => fits(value, query.fields?.[path])) &&
    tests(withLabel, 'Exists') &&
    tests(withoutLabel, 'DoesNotExist')
  );
}

/** The preview reads nothing beyond the scopes in a kind's definition. */
export function isAllowedQuery(query: Query<ApiKind>): boolean {
  const { resource, olderVersions = [], scopes = [{}] } = DEFINITIONS[query.kind];
  return (
    (query.version === undefined || olderVersions.includes(query.version)) &&
    (resource.namespaced || query.namespace === undefined) &&
    scopes.some((scope) => isWithin(scope, query))
  );
}
