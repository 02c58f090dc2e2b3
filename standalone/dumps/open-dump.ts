import { CLUSTER_VERSION } from '../../src/cluster/queries';
import type { Query } from '../../src/cluster/query';
import type { ClusterReader } from '../cluster-reader';
import { UserError } from '../user-error';
import { answer } from './answer';
import { captureTime } from './capture-time';
import { faultText } from './file-fault';
import type { Bytes } from './files/bytes';
import type { Progress } from './files/entry';
import { findFiles, type Found, type FoundFile } from './find-files';
import { logContents } from './log-contents';
import type { Contents } from './objects/contents';
import { mayAnswer, type Part, partOf, type ReadPart, readParts } from './part';
import { readContents } from './read-contents';
import { checkNamedFiles, checkOneCluster, noClusterVersion } from './refusals';
import { NOT_DATA } from './text/wrong-output';

export interface Dump extends ClusterReader {
  /** When it was captured, in milliseconds, or else the last thing that it saw happen. */
  capturedAt: number;
}

export interface DumpOptions {
  /** Gets one line for each damaged file, as late as the first query that needs the file. Not safe for a terminal. */
  onWarning?: (line: string) => void;
  /** Called often while an input is searched, and again as its files are parsed. */
  onProgress?: (progress: Progress) => void;
  /** What the path `-` reads. */
  stdin?: Bytes;
}

export const inputLabel = (path: string): string => (path === '-' ? 'standard input' : path);

async function findAll(paths: string[], options: DumpOptions, warn: (line: string) => void): Promise<Found> {
  const found: Found[] = [];
  for (const path of new Set(paths)) {
    const input = path === '-' ? (options.stdin ?? process.stdin) : path;
    try {
      found.push(await findFiles(input, inputLabel(path), warn, options.onProgress));
    } catch (error) {
      throw new UserError(`${inputLabel(path)} ${faultText(error)}`);
    }
  }
  const archiveAdvice = found.find((each) => each.archiveAdvice)?.archiveAdvice;
  return { files: found.flatMap(({ files }) => files), archiveAdvice };
}

/** Stray files beside a dump are passed over in silence. */
function warningFor(
  { label, named }: FoundFile,
  { fault, flaw, damagedKinds }: Contents,
): string | undefined {
  if (damagedKinds.size > 0) return `${label} ${fault ?? flaw} (incomplete: ${[...damagedKinds].join(', ')})`;
  if (named && fault === NOT_DATA) return `${label} holds no Kubernetes objects and is left out`;
  return fault?.includes('the limit') ? `${label} ${fault}` : undefined;
}

/** Opens files, folders and archives as one cluster. Throws a UserError if they do not make one. */
export async function openDump(paths: string[], options: DumpOptions = {}): Promise<Dump> {
  // Held back until the dump is accepted, so that a refusal is the only line.
  const early: string[] = [];
  let warn = (line: string): void => void early.push(line);
  const { files, archiveAdvice } = await findAll(paths, options, warn);

  let parsed = 0;
  async function load(file: FoundFile): Promise<Contents> {
    options.onProgress?.({ entries: ++parsed, bytes: 0 });
    const pod = file.place?.logOfPod;
    const contents = await (pod ? logContents(file, pod, dump) : readContents(file));
    const warning = warningFor(file, contents);
    if (warning) warn(warning);
    return contents;
  }
  const parts: Part[] = files.map((file) => partOf(file, () => load(file)));
  const partsFor = (query: Query): Promise<ReadPart[]> =>
    readParts(parts.filter((part) => mayAnswer(part, query)));

  const first = await partsFor(CLUSTER_VERSION);
  checkNamedFiles(first);
  checkOneCluster(first);
  if (answer(CLUSTER_VERSION, first).items.length === 0)
    throw noClusterVersion(paths.map(inputLabel), first, archiveAdvice);

  const dump: Dump = {
    capturedAt: (await captureTime(parts)) || Date.now(),
    now: () => Promise.resolve(dump.capturedAt),
    list: async (query) => answer(query, await partsFor(query)),
    watch(query, onChange, signal) {
      void dump.list(query).then((source) => signal.aborted || onChange({ type: 'LISTED', source }));
    },
  };
  warn = options.onWarning ?? ((): void => undefined);
  for (const line of early) warn(line);
  return dump;
}
