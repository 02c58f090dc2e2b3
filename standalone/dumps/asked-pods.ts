// Pods are most of a must-gather, and a diagnosis needs few of them. A text search picks the ones to parse.
import { setImmediate } from 'node:timers/promises';
import type { Query } from '../../src/cluster/snapshot';
import { groupBy } from '../../src/shared/ordering';
import type { FoundFile } from './find-files';
import type { Contents } from './objects/contents';
import { mayMatch, type ReadPart } from './part';
import type { TextFilter } from './text/parse-documents';

type Load = (file: FoundFile, isWanted: TextFilter) => Promise<Contents>;

const NODE = /\n {2}(?: {2})?nodeName: ["']?([\w.-]+)/;
const NAME_OF_ITEM = /\n {4}name: ["']?([\w.-]+)/;

const nodeOf = ({ fields }: Query): string | undefined => fields?.['spec.nodeName'];

/** A text filter that passes every pod that one of the queries selects. It may pass a few others too. */
function filterFor(queries: readonly Query[]): TextFilter {
  const nodes = new Set(queries.flatMap((query) => nodeOf(query) ?? []));
  const searchTerms = queries
    .filter((query) => nodeOf(query) === undefined)
    .map(({ name = '', labels }) => [name, ...Object.values(labels?.matchLabels ?? {})]);
  return (text) => {
    if (searchTerms.some((terms) => terms.every((term) => text.includes(term)))) return true;
    if (nodes.size === 0) return false;
    const node = NODE.exec(text)?.[1];
    return node === undefined || nodes.has(node);
  };
}

async function readNamespace(files: FoundFile[], queries: Query[], load: Load): Promise<ReadPart[]> {
  const isWanted = filterFor(queries);
  const listed = new Set<string | undefined>();
  const parts: ReadPart[] = [];
  for (const file of files.filter(({ place }) => place?.name === undefined)) {
    const contents = await load(file, (text) => {
      if (isWanted(text)) return true;
      listed.add(NAME_OF_ITEM.exec(text)?.[1]);
      return false;
    });
    for (const { object } of contents.copies) listed.add(object.metadata.name);
    parts.push({ ...file, contents });
  }
  // A gather writes each pod a second time, to a file of its own.
  for (const file of files) {
    const name = file.place?.name;
    if (name !== undefined && !listed.has(name) && queries.some((query) => mayMatch(file, query)))
      parts.push({ ...file, contents: await load(file, isWanted) });
  }
  return parts;
}

/** Batches the pod queries that are made in the same tick, so that each file of pods is read once for all of them. */
export function askedPods(files: readonly FoundFile[], load: Load): (query: Query) => Promise<ReadPart[]> {
  const byNamespace = groupBy(files, ({ place }) => place?.namespace);
  let waiting: Query[] = [];
  let round = Promise.resolve<ReadPart[]>([]);

  async function readRound(): Promise<ReadPart[]> {
    await setImmediate();
    const queries = waiting;
    waiting = [];
    const parts: ReadPart[][] = [];
    for (const [namespace, own] of byNamespace) {
      const asking = queries.filter((query) => (query.namespace ?? namespace) === namespace);
      if (asking.length > 0) parts.push(await readNamespace(own, asking, load));
    }
    return parts.flat();
  }

  return (query) => {
    // One round at a time, so that only one file's text is in memory.
    if (waiting.push(query) === 1) round = round.then(readRound, readRound);
    return round;
  };
}
