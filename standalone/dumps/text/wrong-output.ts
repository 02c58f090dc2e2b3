import { SNAPSHOT_COMMAND } from '../../../src/advice/commands';
import { hasDataStart } from './split-documents';

export const ADVICE = `save a dump with: ${SNAPSHOT_COMMAND.line}`;

const TELLING_KEY = /\b(apiVersion|kind|items|metadata|alerts|groups|alertname)["']?\s*:/;

/** Whether the start of a file looks like objects or alerts. */
export const looksLikeData = (head: string): boolean =>
  TELLING_KEY.test(head) && hasDataStart(head) && !head.slice(0, 200).includes('\0');

const CONTROLLER_LINE = /\b[IWE]\d{4} [\d:.]+ +\d+ (\w+_controller|start|daemon|update|drain)\.go:\d+\] /;

/** Whether a text has lines of the machine config controller or daemon, as `oc logs` prints them. */
export const looksLikeLog = (text: string): boolean => CONTROLLER_LINE.test(text);

const SERVER_KEY = /\b(resourceVersion|uid|items|status|alerts|groups|alertname)["']?\s*:/;

/** Whether a file is a note that quotes a manifest: not named as data, and with nothing that a server adds. */
export const isNote = (path: string, head: string): boolean =>
  path !== '' && !/\.(ya?ml|json)$/i.test(path) && !SERVER_KEY.test(head);

/** What a file is instead of a dump, if it is one of the usual mistakes. */
export function wrongOutput(head: string): string | undefined {
  if (head.trim() === '') return `is empty; ${ADVICE}`;
  if (/^Name: +\S/m.test(head) && /^(Labels|Annotations): /m.test(head))
    return `is the output of oc describe, which lacks fields that are needed; ${ADVICE}`;
  if (/^(NAMESPACE\s+)?NAME\s+[A-Z]{3}/m.test(head)) return `is the table output of oc get; ${ADVICE}`;
  const [failure] = /^(error: |Error from server|Unable to connect to the server).{0,200}/m.exec(head) ?? [];
  return failure && `holds an error of oc instead of objects (${failure}); ${ADVICE}`;
}

export const NOT_DATA = `holds no Kubernetes objects in YAML or JSON; ${ADVICE}`;

export const LEFT_OUT =
  'holds objects, but is hidden or a document and is left out; to read it, name the file itself';
