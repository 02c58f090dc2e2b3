import type { Kind } from '../../src/cluster/kinds';
import { type ObjectList, type Query, queryKey } from '../../src/cluster/snapshot';
import { askedPods } from './asked-pods';
import type { FoundFile } from './find-files';
import type { Contents } from './objects/contents';
import { mayMatch, type ReadPart } from './part';
import { createResolver, type Resolver } from './query-resolver';
import type { TextFilter } from './text/parse-documents';

type Load = (file: FoundFile, isWanted?: TextFilter) => Promise<Contents>;

const isGatheredPods = ({ place }: FoundFile): boolean => place?.layout === 'gather' && place.kind === 'Pod';

function cached<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** The files of a dump. Each is parsed when a query first needs it. */
export class DumpFiles {
  /** The files outside any layout are under `undefined`, since they may hold any kind. */
  private readonly byKind = new Map<Kind | undefined, FoundFile[]>();
  private readonly readPods?: (query: Query) => Promise<ReadPart[]>;
  private readonly contents = new Map<FoundFile, Promise<Contents>>();
  private readonly resolvers = new Map<string, Promise<Resolver>>();
  private readonly podResolvers = new WeakMap<ReadPart[], Promise<Resolver>>();
  private readonly results = new Map<string, Promise<ObjectList>>();

  constructor(
    files: readonly FoundFile[],
    private readonly load: Load,
  ) {
    for (const file of files) if (!isGatheredPods(file)) this.add(file);
    const pods = files.filter(isGatheredPods);
    if (pods.length > 0) this.readPods = askedPods(pods, load);
  }

  /** Must be called before the first query for the file's kind. */
  add(file: FoundFile): void {
    cached(this.byKind, file.place?.kind, () => []).push(file);
  }

  /**
   * Parses one file at a time, so that only one file's text is in memory. A must-gather's pods go through
   * `readPods` instead.
   */
  async read(
    kind: Kind | undefined,
    isNeeded: (file: FoundFile) => boolean = () => true,
  ): Promise<ReadPart[]> {
    const parts: ReadPart[] = [];
    for (const file of (this.byKind.get(kind) ?? []).filter(isNeeded))
      parts.push({ ...file, contents: await cached(this.contents, file, () => this.load(file)) });
    return parts;
  }

  async partsFor(query: Query): Promise<ReadPart[]> {
    return [
      ...(await this.read(undefined)),
      ...(await this.read(query.kind, (file) => mayMatch(file, query))),
    ];
  }

  list(query: Query): Promise<ObjectList> {
    return cached(this.results, queryKey(query), async () => (await this.resolverFor(query))(query));
  }

  /** The plain files, and the files of a must-gather or Insights archive for the kinds that every report reads. */
  private async mainParts(): Promise<ReadPart[]> {
    const parts = await this.read(undefined);
    for (const kind of ['ClusterVersion', 'Infrastructure', 'MachineConfigPool', 'Node'] as const)
      parts.push(...(await this.read(kind)));
    return parts;
  }

  /** Queries that need the same files share one index of their objects. */
  private async resolverFor(query: Query): Promise<Resolver> {
    const { kind, namespace, name } = query;
    if (kind === 'Pod' && this.readPods) {
      const round = await this.readPods(query);
      return cached(this.podResolvers, round, async () =>
        createResolver(kind, [...(await this.partsFor({ kind })), ...round], await this.mainParts()),
      );
    }
    const scope: Query = this.byKind.has(kind) ? { kind, namespace, name } : { kind };
    return cached(this.resolvers, queryKey(scope), async () =>
      createResolver(kind, await this.partsFor(scope), await this.mainParts()),
    );
  }
}
