import { groupBy } from '../../src/shared/ordering';
import { CLUSTER_VERSION } from '../../src/cluster/queries';
import { read, type Snapshot } from '../../src/cluster/snapshot';
import { UserError } from '../user-error';

/** One line for each reason why a live read failed. Throws the reason if there is nothing to report on. */
export function unreadSources(snapshot: Snapshot): string[] {
  const { cause: fatal } = read(snapshot, CLUSTER_VERSION);
  if (fatal) throw new UserError(fatal);
  const unread = [...snapshot.values()].filter(({ cause }) => cause);
  return Array.from(
    groupBy(unread, ({ cause = '' }) => cause),
    ([cause, answers]) => {
      const kinds = new Set(answers.map(({ query }) => query.kind));
      return `could not read ${new Intl.ListFormat('en').format(kinds)} objects. ${cause}`;
    },
  );
}
