// Every reader of free text, for the fuzz test and the benchmark.
import { KNOWN_ERRORS } from '../../advice/errors';
import { nodeAwaiting } from '../certificate-request';
import { definitionsIn, awaitedOperators, namesIn, nodesCalledNotReady } from '../messages/operators';
import { drainErrorsIn } from '../messages/drain';
import { matchError } from '../messages/errors';
import { failuresIn } from '../messages/failing';
import { configAtFaultIn, nodeFailureIn } from '../messages/nodes';
import { preconditionsIn, releaseIn } from '../messages/refusal';

export interface Parser {
  name: string;
  parse: (text: string) => unknown;
  /** Bits of what it looks for. The first is how a real message begins. */
  pieces: string[];
}

const failures = (message: string) => failuresIn({ type: 'Failing', status: 'True', message });

export const PARSERS: Parser[] = [
  { name: 'definitionsIn', parse: definitionsIn, pieces: ['a.example.com: ', 'dial tcp\n', 'a'.repeat(250)] },
  {
    name: 'awaitedOperators',
    parse: awaitedOperators,
    pieces: ['waiting on ', 'a, ', 'minutes and ', 'waiting up to 1'],
  },
  {
    name: 'nodesCalledNotReady',
    parse: nodesCalledNotReady,
    pieces: ['node "', 'a" not ready', 'a'.repeat(250)],
  },
  {
    name: 'namesIn',
    parse: (text) => namesIn(text).has('worker-1'),
    pieces: ['worker-1', 'installer-', '0', '-'],
  },
  {
    name: 'failuresIn',
    parse: failures,
    pieces: [
      'Multiple errors\n* ',
      'Cluster operators ',
      'a, ',
      'a is ',
      'deployment a/',
      'Could not update a "',
      '\n* ',
    ],
  },
  {
    name: 'preconditionsIn',
    parse: preconditionsIn,
    pieces: ['Precondition "', 'a" failed because of "', '": ', '\n* ', ' '],
  },
  {
    name: 'configAtFaultIn',
    parse: configAtFaultIn,
    pieces: ['base config "', 'MachineConfig ', 'rendered-', '9'.repeat(250)],
  },
  {
    name: 'releaseIn',
    parse: releaseIn,
    pieces: ['version="', 'image="', 'architecture="', 'a'.repeat(499)],
  },
  {
    name: 'drainErrorsIn',
    parse: drainErrorsIn,
    pieces: ['error when ', 'evicting pods/"a" -n "b"', 'waiting for pod "', 'webhook "', '\\"', ', '],
  },
  {
    name: 'nodeFailureIn',
    parse: (text) => nodeFailureIn(text, 'worker-1'),
    pieces: ['failed to update OS ', 'content mismatch for file "/', ' a/', '@sha256:', 'podman', 'worker-1'],
  },
  {
    name: 'matchError',
    parse: (text) => matchError(KNOWN_ERRORS, text, 'host'),
    pieces: [
      'Mirrors also failed: [',
      'lookup ',
      'Installing kernel',
      'open /',
      'dial tcp ',
      'machineconfig ',
      '\\"',
    ],
  },
  {
    name: 'nodeAwaiting',
    parse: (text) =>
      nodeAwaiting({ metadata: { name: 'csr' }, spec: { request: Buffer.from(text).toString('base64') } }),
    pieces: ['-----BEGIN ', '-----', btoa(' system:node:'), ' ', 'A'],
  },
];

/** Texts of about that length that repeat a piece, and never get to the end that a parser expects. */
export function hostileText(pieces: string[], length: number) {
  const fill = (unit: string) => unit.repeat(Math.ceil(length / unit.length));
  const [opening = ''] = pieces;
  return [...pieces, 'a'].flatMap((piece) => [
    opening + fill(piece),
    fill(opening + piece),
    piece + fill('a, '),
  ]);
}
