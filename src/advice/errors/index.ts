import type { ErrorPattern } from '../../cluster/messages/errors';
import { ofKind } from '../../cluster/resource';
import type { Message } from '../../diagnosis/detect/message';
import type { Translate } from '../../shared/text';
import { applicable } from '../steps';
import { ADMISSION_ERRORS } from './admission';
import { bypassedProxyRemedy, CONNECTION_ERRORS } from './connections';
import { type ErrorTable, leaveToOwner, type Remedy } from './entry';
import { HOST_ERRORS } from './hosts';
import { PULL_ERRORS } from './pulls';
import { WORKLOAD_ERRORS } from './workloads';

const ERRORS: ErrorTable = {
  ...ADMISSION_ERRORS,
  ...HOST_ERRORS,
  ...WORKLOAD_ERRORS,
  ...PULL_ERRORS,
  ...CONNECTION_ERRORS,
};

export const KNOWN_ERRORS: readonly ErrorPattern[] = Object.entries(ERRORS).map(([id, entry]) => ({
  id,
  ...entry,
}));

/** Undefined for an error that the table does not know, which is then only quoted. */
export function remedyFor(message: Message | undefined, t: Translate): Remedy | undefined {
  const entry = ERRORS[message?.error?.id ?? ''];
  if (!entry || !message?.error) return undefined;
  const error = { ...message, ...message.error };
  const steps = entry.isOfWorkload && message.isOfRelease === false ? leaveToOwner(t) : entry.steps(error, t);
  const own = { meaning: entry.meaning(error, t), steps: applicable(steps) };
  return ofKind(message.culprits, 'Proxy').length > 0 ? bypassedProxyRemedy(error, own, t) : own;
}
