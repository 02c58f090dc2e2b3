import { drainErrorsOfText } from './drain-log';
import { faultText } from './file-fault';
import type { FoundFile } from './find-files';
import type { Place } from './layouts';
import { addDocument, type Contents, noContents } from './objects/contents';
import { kindsInFileName, kindsInText } from './objects/kind-hints';
import { timeOf } from './objects/timestamps';
import { decodeText } from './text/decode-text';
import { parseDocuments, type TextFilter } from './text/parse-documents';
import { LEFT_OUT, looksLikeLog, NOT_DATA, wrongOutput } from './text/wrong-output';

/** A gather writes a line as each of its steps starts and ends. */
const lastTimestamp = (text: string): number =>
  text.split('\n').reduce((newest, line) => Math.max(newest, timeOf(line)), 0);

/** One YAML object still parses when it is cut off, but a gather ends each file with a line break. */
const isCutOff = (text: string, { layout, name }: Place): boolean =>
  layout === 'gather' && name !== undefined && /^---\n\w/.test(text) && !text.endsWith('\n');

/** Parses one file. What is wrong with it goes into the result, with the kinds that this leaves incomplete. */
export async function readContents(
  { label, place, read }: FoundFile,
  isWanted?: TextFilter,
): Promise<Contents> {
  const contents = noContents();
  const hintedKinds = place ? [place.kind] : kindsInFileName(label);
  let text = '';
  try {
    const body = await read();
    if (body.type === 'timestamps') return { ...contents, capturedAt: lastTimestamp(body.text) };
    if (body.type === 'unwanted') return contents;
    if (body.type === 'log') return { ...contents, drainErrors: body.errors };
    if (body.type === 'other' && body.mistake === LEFT_OUT) return { ...contents, fault: LEFT_OUT };
    if (body.type === 'other') contents.fault = body.mistake ?? NOT_DATA;
    if (body.type === 'data') {
      text = decodeText(body.bytes());
      if (place?.name && isWanted?.(text) === false)
        return { ...contents, listedKinds: new Set(hintedKinds) };
      // A saved terminal session may hold a log between its objects.
      if (!place && looksLikeLog(text)) contents.drainErrors = drainErrorsOfText(text);
      for (const document of parseDocuments(text, isWanted))
        addDocument(contents, document, place, hintedKinds);
      if (place && isCutOff(text, place)) {
        contents.fault = 'is cut off: its last line is unfinished';
        contents.copies = [];
      }
      if (!contents.isData && contents.listedKinds.size === 0 && !contents.drainErrors) {
        const lack = text.trim() ? 'holds no objects' : 'is empty';
        contents.fault ??= place ? lack : (wrongOutput(text) ?? NOT_DATA);
      }
    }
  } catch (error) {
    contents.fault = faultText(error);
  }
  if (contents.fault) {
    const foundKinds = place ? [] : kindsInText(text);
    for (const kind of foundKinds.length > 0 ? foundKinds : hintedKinds) contents.damagedKinds.add(kind);
  }
  return contents;
}
