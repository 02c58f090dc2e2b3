// What `--accept` waives, and by which ids.
import { isSameResource } from '../../cluster/resource';
import type { Graded } from '../../diagnosis/grade';
import { type Cause, withSymptoms } from '../../diagnosis/link';
import { groupBy, unique } from '../../shared/ordering';
import { acceptedRisks } from '../../update/offers';
import type { Update } from '../../update/update';
import { checkOf, type MadeCheck } from './checks';

export interface UnusedAcceptance {
  id: string;
  why: 'unmatched' | 'ambiguous' | 'refused';
}

export interface Acceptance {
  /** The ids that name a problem, the one to print first. */
  idsOf: (problem: Graded) => [string, ...string[]];
  /** The problems that only repeat a cause, and so need no id of their own. */
  restatementsOf: (cause: Cause) => Graded[];
  waived: ReadonlySet<Graded>;
  /** The objections that were not waived. */
  standing: Graded[];
  /** The checks that were not made, and not waived either. */
  open: MadeCheck[];
  unused: UnusedAcceptance[];
}

/** A separate id, so that accepting a finding does not also accept unread data. */
export const uncheckedId = ({ id }: MadeCheck): string => `unchecked/${id}`;

export const mayGoWithout = ({ problems }: MadeCheck): boolean =>
  !problems.some((one) => one.isInconclusive && one.cannotBeAccepted);

/** An alert about the same object, and Upgradeable=False, only repeat a problem, so accepting it accepts them too. */
function restatements(cause: Cause, alerts: readonly Graded[]): Graded[] {
  const isAboutCause = ({ object }: Graded): boolean =>
    cause.problems.some((one) => one.severity !== 'info' && isSameResource(one.object, object));
  return [
    ...('alert' in cause.lead ? [] : alerts.filter(isAboutCause)),
    ...cause.symptoms.flatMap(({ lead, problems }) => (lead.isRestatement ? problems : [])),
  ];
}

interface Answer {
  checks: MadeCheck[];
  causes: Cause[];
  /** The problems that block the target. */
  objections: Graded[];
}

export function acceptanceOf(
  given: readonly string[],
  { checks, causes, objections }: Answer,
  update: Update,
): Acceptance {
  // A name that several checks use names none by itself.
  const byName = [...groupBy(objections, ({ acceptAs }) => acceptAs)];
  const ambiguous = new Set(
    byName.flatMap(([name, group]) => (unique(group.map(checkOf)).length > 1 ? name : [])),
  );
  function idsOf(problem: Graded): [string, ...string[]] {
    const check = checkOf(problem);
    const name = problem.acceptAs;
    if (!name) return [check];
    return ambiguous.has(name) ? [`${check}/${name}`, check] : [name, `${check}/${name}`, check];
  }

  const accepted = new Set([...given, ...acceptedRisks(update).map((name) => `next-target-risk/${name}`)]);
  const waived = new Set(
    objections.filter((one) => !one.cannotBeAccepted && idsOf(one).some((id) => accepted.has(id))),
  );
  const alerts = checks.flatMap(({ problems }) => problems.filter((one) => 'alert' in one));
  const restatementsOf = (cause: Cause): Graded[] => restatements(cause, alerts);
  for (const cause of causes.flatMap(withSymptoms))
    if (cause.problems.every((one) => waived.has(one)))
      for (const one of restatementsOf(cause)) waived.add(one);
  const standing = objections.filter((one) => !waived.has(one));
  const unmade = checks.filter(({ state, reason }) => state !== 'not-applicable' && reason !== undefined);
  const open = unmade.filter((check) => !mayGoWithout(check) || !accepted.has(uncheckedId(check)));

  const refused = new Set([...standing.flatMap(idsOf), ...open.map(uncheckedId)]);
  const used = new Set([...objections.flatMap(idsOf), ...unmade.map(uncheckedId)]);
  const unused = given.flatMap((id): UnusedAcceptance[] => {
    if (refused.has(id)) return [{ id, why: 'refused' }];
    return used.has(id) ? [] : [{ id, why: ambiguous.has(id) ? 'ambiguous' : 'unmatched' }];
  });
  return { idsOf, restatementsOf, waived, standing, open, unused };
}
