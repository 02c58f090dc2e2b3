import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { isKind } from '../../src/cluster/kinds';
import { type Control, OUTAGES } from './preview-state';
import { Refusal } from './refusal';

const MOST_BYTES = 10_000;

type Rule = [expected: string, accepts: (value: unknown) => boolean];

const flag: Rule = ['true or false', (value) => typeof value === 'boolean'];
const kinds: Rule = [
  'a list of kinds that the tab reads',
  (value) => Array.isArray(value) && value.every((kind) => typeof kind === 'string' && isKind(kind)),
];
const between = (least: number, most: number): Rule => [
  `a number from ${least} to ${most}`,
  (value) => typeof value === 'number' && value >= least && value <= most,
];

const RULES: Record<keyof Control, Rule> = {
  scenario: ['a name', (value) => typeof value === 'string'],
  minute: between(0, 1_000_000),
  speed: between(0.1, 10_000),
  paused: flag,
  outage: [`one of ${OUTAGES.join(', ')}`, (value) => OUTAGES.some((outage) => outage === value)],
  forbidden: kinds,
  absent: kinds,
  silent: kinds,
  pageDelayMs: between(0, 60_000),
  replacesTab: flag,
  reconnect: flag,
};

export async function readControl(request: IncomingMessage): Promise<Control> {
  if (!request.headers['content-type']?.startsWith('application/json'))
    throw new Refusal(415, 'Send application/json.');
  if (!(Number(request.headers['content-length']) <= MOST_BYTES)) {
    throw new Refusal(413, `Send a Content-Length of at most ${MOST_BYTES} bytes.`);
  }
  return parseControl(await json(request).catch(() => null));
}

export function parseControl(body: unknown): Control {
  if (typeof body !== 'object' || body === null || Array.isArray(body))
    throw new Refusal(400, 'Send one JSON object.');

  for (const [name, value] of Object.entries(body)) {
    if (!Object.hasOwn(RULES, name)) {
      throw new Refusal(400, `No control "${name}". Choose from: ${Object.keys(RULES).join(', ')}.`);
    }
    const [expected, accepts] = RULES[name as keyof Control];
    if (!accepts(value)) throw new Refusal(400, `"${name}" must be ${expected}.`);
  }
  return body;
}
