import { changedAt } from '../cluster/conditions';
import { type ErrorFamily, errorIn, type KnownError } from '../cluster/messages/errors';
import type { Time } from '../shared/time';
import { type OperatorEvidence, readOperator } from './operators';
import { hasLasted, type Reader } from './reader';

/** An operator that others rely on, while they report errors that point to it. The update may not have reached it. */
export interface ServiceEvidence {
  provider: Omit<OperatorEvidence, 'reachedAt'>;
  dependents: OperatorEvidence[];
}

/** The operators that every pod relies on, deepest first, and the errors that others report when they fail. */
const SERVICES = new Map<string, ErrorFamily[]>([
  ['network', ['pod-network', 'no-answer', 'dns']],
  ['dns', ['dns']],
  ['etcd', ['etcd-timeout']],
]);

/** Connections fail for minutes in every update. */
const LASTING_MINUTES = 5;

const errorsOf = ({
  status: { trouble },
  faults,
}: OperatorEvidence): { error: KnownError | undefined; since: Time }[] => [
  { error: errorIn(trouble?.message), since: changedAt(trouble) },
  ...faults,
];

export const readServices = (
  operators: ReadonlyMap<string, OperatorEvidence>,
  reader: Reader,
): ServiceEvidence[] =>
  [...SERVICES].flatMap(([name, families]) => {
    const status = reader.update.operators.find((one) => one.name === name);
    const dependents = [...operators.values()].filter(
      (seen) =>
        seen.status !== status &&
        errorsOf(seen).some(
          ({ error, since }) =>
            error &&
            (error.origin === 'pod' || error.family === 'pod-network') &&
            families.includes(error.family) &&
            hasLasted(since, LASTING_MINUTES, reader.now),
        ),
    );
    return status && dependents.length > 0
      ? [{ provider: readOperator(status, reader, true), dependents }]
      : [];
  });
