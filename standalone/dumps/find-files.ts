import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type DrainError, drainErrors, drainErrorsOfText } from './drain-log';
import { type Bytes, checkFileSize, collect, peek } from './files/bytes';
import { type Entry, Meter, type Progress } from './files/entry';
import { withoutGzip } from './files/gzip';
import { HeldBytes } from './files/held-bytes';
import { inputEntries } from './files/input-entries';
import { isHidden, isLeftOut, isNeverAsked, isToolFolder, type Place, placeOf } from './layouts';
import { Roots } from './roots';
import { decodeText } from './text/decode-text';
import { isNote, LEFT_OUT, looksLikeData, looksLikeLog, wrongOutput } from './text/wrong-output';

/** What a file turned out to hold. `other` is not Kubernetes data, and `mistake` says what it is, if that is known. */
type Body =
  | { type: 'data'; bytes: () => Buffer }
  | { type: 'timestamps'; text: string }
  | { type: 'log'; errors: DrainError[] }
  | { type: 'unwanted' }
  | { type: 'other'; mistake?: string };

export interface FoundFile {
  /** For messages. */
  label: string;
  /** Whether the user named this very file. */
  named: boolean;
  /** Unset for a file outside any layout. */
  place?: Place;
  read: () => Promise<Body>;
}

export interface Found {
  files: FoundFile[];
  /** How to get at an archive inside the input, which is not opened. */
  archiveAdvice?: string;
}

const ARCHIVE = /\.(tar(\.(xz|bz2|zst))?|tgz|txz|zip|7z|rar)$/i;
const TIMESTAMPS = /(^|\/)timestamp$/i;
const GATHER_TIME = /^\d{4}-\d\d-\d\d [\d:.]+ [+-]\d{4} \S+ m=\+[\d.]+\n/;

async function readBody(entry: Entry, place: Place | undefined): Promise<Body> {
  if (place?.logOfPod) return { type: 'log', errors: await drainErrors(entry.open()) };
  const { head, bytes, close } = await peek(entry.open());
  try {
    const text = place ? '' : decodeText(head);
    // `report must-gather/*` names the timestamp file directly. It then has no path, and is recognized by its content.
    const isTimestamps = entry.path === '' ? GATHER_TIME.test(text) : TIMESTAMPS.test(entry.path);
    const isData = looksLikeData(text) && !isNote(entry.path, text);
    if (!place && !isData && isTimestamps) return { type: 'timestamps', text };
    if (!place && isLeftOut(entry.path)) return { type: 'other', mistake: isData ? LEFT_OUT : undefined };
    if (!place && !isData && !looksLikeLog(text)) return { type: 'other', mistake: wrongOutput(text) };
    checkFileSize(entry.size ?? 0);
    const whole = await collect(bytes);
    if (place?.name && isNeverAsked(place.kind, whole)) return { type: 'unwanted' };
    if (!place && !isData) return { type: 'log', errors: drainErrorsOfText(decodeText(whole)) };
    return { type: 'data', bytes: () => whole };
  } finally {
    await close();
  }
}

/** Reads an entry of a stream before the stream moves on. An error is reported only if the file is needed later. */
async function readNow(
  entry: Entry,
  place: Place | undefined,
  held: HeldBytes,
): Promise<() => Promise<Body>> {
  let body: Body;
  try {
    body = await readBody(entry, place);
  } catch (error) {
    // If the archive itself broke, that is thrown when its next entry is asked for.
    return () => Promise.reject(error as Error);
  }
  if (body.type === 'data' && entry.path !== '') body = { type: 'data', bytes: held.hold(body.bytes()) };
  return () => Promise.resolve(body);
}

/** The files of one input that may hold something that we need. Those on disk are not opened yet. */
export async function findFiles(
  input: string | Bytes,
  label: string,
  warn: (line: string) => void,
  onProgress?: (progress: Progress) => void,
): Promise<Found> {
  const roots = new Roots();
  const held = new HeldBytes();
  const candidates: (FoundFile & { path: string })[] = [];
  const archives: string[] = [];
  const meter = new Meter(onProgress);
  const top = typeof input === 'string' ? topOfLayout(resolve(input)) : '';

  for await (const stored of await inputEntries(input, meter, warn)) {
    if (isToolFolder(stored.path)) continue;
    const entry = withoutGzip(stored, meter);
    const named = entry.path === '';
    const path = named ? '' : top + entry.path;
    if (!isHidden(path)) roots.notice(path);
    const place = isHidden(path) ? undefined : placeOf(path);
    if (ARCHIVE.test(path) && !isHidden(path)) archives.push(stored.path);
    else if (place || !roots.layoutOver(path)) {
      const read = entry.onDisk ? () => readBody(entry, place) : await readNow(entry, place, held);
      candidates.push({ path, label: named ? label : join(label, stored.path), named, place, read });
    }
  }

  const files = candidates.flatMap((file): FoundFile[] => {
    const layout = roots.layoutOver(file.path);
    if (layout) return file.place?.layout === layout ? [file] : [];
    if (!TIMESTAMPS.test(file.path) || roots.has('gather')) return [{ ...file, place: undefined }];
    // Outside a gather, a file of that name does not say when the dump was made.
    const read = (): Promise<Body> =>
      file.read().then((body) => (body.type === 'timestamps' ? { type: 'other' } : body));
    return [{ ...file, read }];
  });
  // An archive inside a must-gather is an older Insights archive, so the user is not told to open it.
  const archive = archives.find((path) => !roots.layoutOver(top + path));
  return {
    files: files.sort((a, b) => (a.label < b.label ? -1 : 1)),
    archiveAdvice: archive && archiveAdvice(input, archive),
  };
}

const archiveAdvice = (input: string | Bytes, archive: string): string =>
  typeof input === 'string' && statSync(input).isDirectory()
    ? `name ${join(input, archive)} itself`
    : `unpack the outer one and name ${archive}`;

/** The user may name a folder one step inside a dump, whose name is then part of the layout. */
function topOfLayout(path: string): string {
  const name = basename(path);
  return ['cluster-scoped-resources', 'namespaces', 'config'].includes(name) ? `${name}/` : '';
}
