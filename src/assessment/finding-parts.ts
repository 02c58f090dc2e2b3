import type { ShownStep } from '../advice/steps';
import type { NextUpdate } from './preflight/next-update';
import type { ShownFinding } from './shown-finding';

export const symptomsOf = ({ symptoms }: ShownFinding): ShownFinding[] =>
  symptoms.flatMap((symptom) => [symptom, ...symptomsOf(symptom)]);

/** Giving up is an alternative to the fix, and never its last step. */
export const splitSteps = (
  steps: readonly ShownStep[],
): { numbered: ShownStep[]; alternatives: ShownStep[] } => ({
  numbered: steps.filter(({ alternative }) => !alternative),
  alternatives: steps.filter(({ alternative }) => alternative),
});

/** For a view that has already shown the findings about the last update. */
export const withoutRepeats = (nextUpdate: NextUpdate): NextUpdate => ({
  ...nextUpdate,
  groups: nextUpdate.groups
    .map((group) => ({ ...group, findings: group.findings.filter(({ isToldAbove }) => !isToldAbove) }))
    .filter(({ findings }) => findings.length > 0),
});
