import { API_RESOURCES, DEFINITIONS } from '../../src/cluster/kinds';
import { matchesQuery, type Query, queryKey } from '../../src/cluster/query';
import type { Source, SourceState } from '../../src/cluster/snapshot';
import { type Copy, newestCopies } from './objects/copies';
import { agree, type ReadPart } from './part';

const copiesFor = ({ kind, namespace, name }: Query, { contents }: ReadPart): Copy[] =>
  contents.copies.filter(
    (copy) =>
      copy.kind === kind &&
      agree(namespace, copy.object.metadata.namespace ?? '') &&
      agree(name, copy.object.metadata.name),
  );

/** Whether a part holds a mere selection of what the query asks for. */
const isSelection = ({ place }: ReadPart, { kind }: Query): boolean =>
  place?.logOfPod !== undefined ||
  (place?.layout === 'insights' && DEFINITIONS[kind].dumps?.sampledByInsights === true);

function stateOfList(query: Query, covering: ReadPart[]): SourceState {
  if (covering.length === 0) return 'absent';
  const spansNamespaces = query.kind !== 'Alert' && API_RESOURCES[query.kind].namespaced && !query.namespace;
  // Both layouts leave out the users' own namespaces.
  if (spansNamespaces && covering.some(({ place }) => place)) return 'partial';
  return covering.every((part) => isSelection(part, query)) ? 'partial' : 'ready';
}

function savedState(query: Query, parts: ReadPart[]): SourceState | undefined {
  const snapshots = parts.flatMap(({ contents }) => contents.saved ?? []);
  const key = queryKey(query);
  const newestFirst = snapshots.sort((a, b) => b.capturedAt - a.capturedAt);
  return newestFirst.find(({ states }) => states.has(key))?.states.get(key);
}

/** What an API server would have said, and how far the parts that bear on the query can be trusted for it. */
export function answer(query: Query, parts: ReadPart[]): Source {
  const found = parts.map((part) => ({ part, copies: copiesFor(query, part) }));
  const items = newestCopies(found.flatMap(({ copies }) => copies)).filter((item) =>
    matchesQuery(query, item),
  );
  const covering = found
    .filter(({ part, copies }) => copies.length > 0 || part.contents.emptyKinds.has(query.kind))
    .map(({ part }) => part);
  const damaged = parts.some(({ contents }) => contents.damagedKinds.has(query.kind));

  // What the tab could not read, another file may still supply.
  const saved = savedState(query, parts);
  const readable = saved === 'ready' || saved === 'partial';
  if (saved && !readable && covering.every(({ contents }) => contents.saved))
    return { state: saved, items: [] };

  if (query.name !== undefined && items.length > 0) return { state: readable ? saved : 'ready', items };
  if (damaged) return { state: 'partial', items };
  if (query.name !== undefined) return { state: saved === 'partial' ? saved : 'absent', items };
  return { state: readable ? saved : stateOfList(query, covering), items };
}
