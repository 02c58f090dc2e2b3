// A must-gather lacks users' pods and budgets, so the log of the drain is the only trace of what blocks it.
import type { Event } from '../../src/cluster/objects';
import { MACHINE_CONFIG_NAMESPACE } from '../../src/cluster/queries';
import type { Bytes } from './files/bytes';
import { timeOf } from './objects/timestamps';

export interface DrainError {
  /** Empty where the log does not say. */
  node: string;
  /** The start of the line, which has its time. */
  header: string;
  message: string;
}

const KEPT_FAILURES = 3;
const KEPT_REFUSALS = 10;
const REMEMBERED = 5000;
const LONGEST_LINE = 64 * 1024;

/** Every relevant line contains one of these, so most of a log can be skipped without decoding it. */
const MARKS = ['evicting pod', 'Evicted pod', 'Drain', 'drain complete', 'operation successful'];

const FAILURE = /^(?:node (\S+): (?=Drain failed)|(?=Draining failed with))(.*)/;
const SUCCESS = /^(?:node (\S+): operation successful|drain complete)/;
const EVICTING = /^evicting pod ([^\s/]+)\/(\S+)/;
const EVICTED = /^(?:node \S+: )?Evicted pod ([^\s/]+)\/(\S+)/;
const NAMED_POD = /error when evicting pods\/"[^"]+" -n "[^"]+"/g;

function remember<V>(map: Map<string, V>, key: string, value: V): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > REMEMBERED) map.delete(map.keys().next().value ?? '');
}

class Drains {
  private readonly failures = new Map<string, DrainError[]>();
  /** A refused eviction is logged without its node, so it is kept here until a drain failure names the node. */
  private readonly refusals = new Map<string, DrainError>();
  /** The refusals since a drain last failed or ended. A refusal that still applies is logged again within seconds. */
  private readonly recentRefusals = new Map<string, DrainError>();
  private readonly namespaces = new Map<string, string>();

  private read(line: string): void {
    // `oc logs --prefix` puts a bracket of its own before the logger's.
    const split = line.indexOf('] ', line.indexOf('.go:'));
    const header = line.slice(0, Math.max(split, 0));
    const text = line.slice(split + 2).trim();
    const [, namespace, pod] = EVICTING.exec(text) ?? [];
    if (namespace && pod) return remember(this.namespaces, pod, namespace);
    const evicted = EVICTED.exec(text);
    if (evicted)
      return void this.recentRefusals.delete(`error when evicting pods/"${evicted[2]}" -n "${evicted[1]}"`);
    const success = SUCCESS.exec(text);
    const [, node = '', failure] = FAILURE.exec(text) ?? [];
    if (success || failure) this.recentRefusals.clear();
    if (success) return void this.failures.delete(success[1] ?? '');

    const error = { node, header, message: this.withNamespaces(failure ?? text) };
    const [refused] = error.message.match(NAMED_POD) ?? [];
    if (failure) {
      remember(this.failures, node, [...(this.failures.get(node) ?? []), error].slice(-KEPT_FAILURES));
    } else if (refused && error.message.startsWith(refused)) {
      remember(this.refusals, refused, error);
      remember(this.recentRefusals, refused, error);
    }
  }

  readLines(text: string): void {
    for (const [line] of text.matchAll(/.+/g))
      // The copy keeps a remembered line from holding the whole text in memory.
      if (MARKS.some((mark) => line.includes(mark)))
        this.read(Buffer.from(line).toString('utf8', 0, LONGEST_LINE));
  }

  /** Old releases name the pod alone; its namespace is on an earlier line. */
  private withNamespaces(message: string): string {
    const bare = /error when (evicting|waiting for) pod "([^"]+)"(?! in namespace)/g;
    return message.replace(bare, (match, verb: string, pod: string) => {
      const namespace = this.namespaces.get(pod);
      if (!namespace) return match;
      return verb === 'evicting'
        ? `error when evicting pods/"${pod}" -n "${namespace}"`
        : `${match} in namespace "${namespace}"`;
    });
  }

  errors(): DrainError[] {
    const unexplained = new Map(this.recentRefusals);
    const ofNodes = [...this.failures].flatMap(([node, failures]) => {
      const pods = failures.at(-1)?.message.match(NAMED_POD) ?? [];
      for (const pod of pods) unexplained.delete(pod);
      const refusals = pods.slice(0, KEPT_REFUSALS).flatMap((pod) => this.refusals.get(pod) ?? []);
      return [...failures, ...refusals.map((refusal) => ({ ...refusal, node }))];
    });
    return [...ofNodes, ...[...unexplained.values()].slice(-KEPT_REFUSALS)];
  }
}

export function drainErrorsOfText(log: string): DrainError[] {
  const drains = new Drains();
  drains.readLines(log);
  return drains.errors();
}

/** The newest errors of each drain that had not succeeded by the end of the log, however long that is. */
export async function drainErrors(log: Bytes): Promise<DrainError[]> {
  const drains = new Drains();
  const scan = (lines: Buffer): void => {
    if (MARKS.some((mark) => lines.includes(mark))) drains.readLines(lines.toString());
  };
  let unfinished: Buffer = Buffer.alloc(0);
  for await (const chunk of log) {
    const firstEnd = chunk.indexOf('\n') + 1;
    const lastEnd = chunk.lastIndexOf('\n') + 1;
    if (firstEnd > 0) {
      scan(Buffer.concat([unfinished, chunk.subarray(0, firstEnd)]));
      scan(chunk.subarray(firstEnd, lastEnd));
      unfinished = Buffer.alloc(0);
    }
    if (unfinished.length < LONGEST_LINE) unfinished = Buffer.concat([unfinished, chunk.subarray(lastEnd)]);
  }
  scan(unfinished);
  return drains.errors();
}

const DAY = 24 * 60 * 60 * 1000;

/** The time of a log line. must-gather puts a full timestamp before each line; the logger's own has no year. */
function lineTime(header: string, capturedAt: number): number {
  const [, month, day, clock] = /\b[IWE](\d\d)(\d\d) (\d\d:\d\d:\d\d)/.exec(header) ?? [];
  const year = new Date(capturedAt).getUTCFullYear();
  const guesses = [year, year - 1].map((guess) => timeOf(`${guess}-${month}-${day}T${clock}Z`));
  return timeOf(header.split(' ')[0]) || guesses.find((time) => time <= capturedAt + DAY) || capturedAt;
}

export function drainEvent({ node, header, message }: DrainError, name: string, capturedAt: number): Event {
  return {
    kind: 'Event',
    metadata: { name, namespace: MACHINE_CONFIG_NAMESPACE },
    type: 'Warning',
    reason: 'DrainLog',
    message,
    involvedObject: { kind: 'Node', name: node },
    lastTimestamp: new Date(lineTime(header, capturedAt)).toISOString().replace(/\.\d+Z$/, 'Z'),
  };
}
