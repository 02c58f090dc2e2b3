import type { ShownStep } from '../findings/finding';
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
