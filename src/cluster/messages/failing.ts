import type { Condition } from '../objects';
import type { Resource } from '../resource';
import { kindNamed } from './objects';
import { NAME } from './operators';

/** One error out of ClusterVersion's Failing=True. */
export type Failure = { text: string } & (
  | { type: 'unavailable' | 'degraded' | 'no-versions'; operators: string[] }
  | { type: 'workload'; object: Resource }
  | { type: 'manifest'; object: Resource | undefined; passing: boolean }
  | { type: 'other' }
);

const OPERATORS = new RegExp(
  `^Cluster operators? (${NAME}(?:, ${NAME}){0,99}) (?:is|are|does|do|has|have) (.{0,40})`,
);
const WORKLOAD = new RegExp(`^(deployment|daemonset) (${NAME})/(${NAME}) `);
const MANIFEST = new RegExp(`^Could not update (\\w{1,99}) "(?:(${NAME})/)?([^"\\n]{1,253})"`);

const PASSING_REASON = /^UpdatePayload(ResourceNotFound|ResourceConflict|Cluster)/;
// The same causes as worded inside MultipleErrors, which has no reason for each item.
const PASSING_TEXT =
  /may have been deleted|someone else is updating|down or not responding|internal error|overloaded|could not authenticate/;

function objectIn(match: RegExpExecArray | null): Resource | undefined {
  const [, kind, namespace, name] = match ?? [];
  return kind && name ? { kind: kindNamed(kind), name, ...(namespace && { namespace }) } : undefined;
}

function readFailure(text: string, reason: string): Failure[] {
  const [, names, complaint = ''] = OPERATORS.exec(text) ?? [];
  if (names) {
    const operators = names.split(', ');
    if (complaint.includes('updating')) return [];
    if (complaint.includes('degraded')) return [{ type: 'degraded', operators, text }];
    return [{ type: complaint.includes('declare') ? 'no-versions' : 'unavailable', operators, text }];
  }
  const workload = objectIn(WORKLOAD.exec(text));
  if (workload) return [{ type: 'workload', object: workload, text }];

  const object = objectIn(MANIFEST.exec(text));
  if (!object && !reason.startsWith('UpdatePayload')) return [{ type: 'other', text }];
  return [
    { type: 'manifest', object, passing: PASSING_REASON.test(reason) || PASSING_TEXT.test(text), text },
  ];
}

const MAX_FAILURES = 50;

export function failuresIn(failing: Condition | undefined): Failure[] {
  if (failing?.status !== 'True') return [];
  const { message = '', reason = '' } = failing;
  const items = message.startsWith('Multiple errors') ? message.split('\n* ').slice(1, MAX_FAILURES) : [];
  return (items.length > 0 ? items : [message || reason]).flatMap((text) => readFailure(text, reason));
}
