import { CLUSTER_VERSION } from '../../src/cluster/queries';
import type { ClusterReader } from '../cluster-reader';
import { UserError } from '../user-error';
import { type DumpTime, dumpTime } from './capture-time';
import { DumpFiles } from './dump-files';
import { faultText } from './file-fault';
import type { Bytes } from './files/bytes';
import type { Progress } from './files/entry';
import { findFiles, type Found, type FoundFile } from './find-files';
import { logContents, savedLogs } from './log-contents';
import type { Contents } from './objects/contents';
import { newestSnapshot } from './part';
import { readContents } from './read-contents';
import { checkNamedFiles, checkOneCluster, noClusterVersion } from './refusals';
import type { TextFilter } from './text/parse-documents';
import { LEFT_OUT, NOT_DATA } from './text/wrong-output';

export interface Dump extends ClusterReader, Omit<DumpTime, 'now'> {
  /** The version that a snapshot's pre-flight check was made for. */
  target: string | undefined;
}

export interface DumpOptions {
  /** The time to judge by, in place of the dump's own. */
  now?: number;
  /**
   * Gets one line for each damaged file, when a query first needs that file. The line is not escaped for a
   * terminal.
   */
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

/** The warning for a file, if any. Unrelated files that lie beside a dump get none. */
function warningFor(
  { label, named }: FoundFile,
  { fault, flaw, damagedKinds }: Contents,
): string | undefined {
  if (fault === LEFT_OUT) return `${label} ${fault}`;
  if (damagedKinds.size > 0) return `${label} ${fault ?? flaw} (incomplete: ${[...damagedKinds].join(', ')})`;
  if (named && fault === NOT_DATA) return `${label} holds no Kubernetes objects and is left out`;
  return fault?.includes('the limit') ? `${label} ${fault}` : undefined;
}

/** Opens files, folders and archives as one cluster. Throws a UserError if they do not make one. */
export async function openDump(paths: string[], options: DumpOptions = {}): Promise<Dump> {
  // Warnings wait until the dump is accepted, so that a refused dump prints only its one line of error.
  const early: string[] = [];
  let warn = (line: string): void => void early.push(line);
  const { files: found, archiveAdvice } = await findAll(paths, options, warn);

  let parsed = 0;
  const warned = new Set<string>();
  async function load(file: FoundFile, isWanted?: TextFilter): Promise<Contents> {
    options.onProgress?.({ entries: ++parsed, bytes: 0 });
    const pod = file.place?.logOfPod;
    const contents = await (pod ? logContents(file, pod, dump) : readContents(file, isWanted));
    const warning = warningFor(file, contents);
    if (warning && !warned.has(warning)) {
      warned.add(warning);
      warn(warning);
    }
    return contents;
  }
  const files = new DumpFiles(found, load);

  const first = await files.partsFor(CLUSTER_VERSION);
  checkNamedFiles(first);
  checkOneCluster(first);
  if ((await files.list(CLUSTER_VERSION)).items.length === 0)
    throw noClusterVersion(paths.map(inputLabel), first, archiveAdvice);
  if (archiveAdvice) warn(`An archive inside the dump is left out; to read it, ${archiveAdvice}`);
  for (const log of savedLogs(first)) files.add(log);

  const { now, ...time } = await dumpTime(files, options.now);
  const dump: Dump = {
    ...time,
    target: newestSnapshot(first)?.target,
    now: () => Promise.resolve(now),
    list: (query) => files.list(query),
    watch(query, onChange, signal) {
      void dump.list(query).then((source) => signal.aborted || onChange({ type: 'LISTED', source }));
    },
  };
  warn = options.onWarning ?? ((): void => undefined);
  for (const line of early) warn(line);
  return dump;
}
