import { mustLeave } from '../cluster/eviction';
import { budgetsIn } from '../cluster/queries';
import { read, type Snapshot, type SourceState } from '../cluster/snapshot';
import { type Drain, drainsOf, isWithinOwnGrace } from './drains';
import type { Context } from './finding';
import { GRACE, severityAfter } from './grace';

const isWithheld = (state: SourceState): boolean => state === 'forbidden' || state === 'failed';

/** The state of the budgets over each pod that has yet to leave. */
export const budgetStates = ({ pods }: Drain, snapshot: Snapshot): SourceState[] =>
  pods.items
    .filter(mustLeave)
    .map(({ metadata }) => read(snapshot, budgetsIn(metadata.namespace ?? '')).state);

/** A drain has run long, and what would tell whether it is blocked is withheld. A dump that merely lacks it does not count. */
export function isDrainEvidenceWithheld(context: Context): boolean {
  const { snapshot, now } = context;
  return drainsOf(context)
    .filter(
      (drain) => severityAfter(GRACE.drain, drain.since, now) !== 'info' && !isWithinOwnGrace(drain, now),
    )
    .some((drain) => [drain.pods.state, ...budgetStates(drain, snapshot)].some(isWithheld));
}
