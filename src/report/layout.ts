import type { Step } from '../assessment/assess';
import { splitSteps } from '../assessment/finding-parts';
import type { CheckRow } from '../assessment/preflight/next-update';
import type { ShownFinding } from '../assessment/shown-finding';
import { ofKind, type Resource } from '../cluster/resource';
import { groupBy } from '../shared/ordering';
import type { Translate } from '../shared/text';

// What the text and Markdown reports lay out alike.

export const MAX_ITEMS = 20;

/** One with no lines is left out. */
export type Section = [title: string, lines: string[]];

export const sections = (heading: (title: string) => string[], ...all: Section[]): string[] =>
  all.flatMap(([title, lines]) => (lines.length > 0 ? [...heading(title), ...lines] : []));

/** The line that ends a list of which only `MAX_ITEMS` are shown, if there are more. */
export const moreLine = ({ length }: readonly unknown[], t: Translate, bullet = ''): string[] =>
  length > MAX_ITEMS ? [bullet + t('{{more}} more', { more: length - MAX_ITEMS })] : [];

/** A blocker of the next update names all of its objects, since each may need someone's work. */
export const namesAllObjects = ({ impact, severity }: ShownFinding): boolean =>
  impact === 'blocks-later' && severity !== 'info';

/** For a finding that takes one line: the objects that its title may only count. */
export function listedSubjects({ resources }: ShownFinding): Resource[] {
  const subjects = ofKind(resources, resources[0]?.kind ?? '');
  return subjects.length > 1 ? subjects : [];
}

/** A check that was not made in full has a row of its own, to say why. The others share one for each result. */
export function checkRows(checks: CheckRow[]): CheckRow[] {
  const rows = groupBy(checks, (check) =>
    check.reason && check.state !== 'not-applicable' ? check : check.result,
  );
  return Array.from(rows.values(), (alike) => ({
    ...alike[0],
    label: alike.map(({ label }) => label).join(', '),
    reason: alike[0].state === 'not-applicable' ? undefined : alike[0].reason,
  }));
}

type StepLines = (step: Step, marker: string, t: Translate) => string[];

export function stepSections(steps: Step[], stepLines: StepLines, t: Translate): Section[] {
  const { numbered, alternatives } = splitSteps(steps);
  return [
    [t('What to do'), numberedLines(numbered, stepLines, t)],
    [t('Alternatively'), alternatives.flatMap((step) => stepLines(step, '-', t))],
  ];
}

export const numberedLines = (steps: Step[], stepLines: StepLines, t: Translate): string[] =>
  steps.flatMap((step, index) => stepLines(step, `${index + 1}.`, t));

/** Empty where nothing was looked for. */
export const undoLines = (steps: Step[] | undefined, stepLines: StepLines, t: Translate): string[] =>
  steps?.length === 0 ? [t('Nothing')] : (steps ?? []).flatMap((step) => stepLines(step, '-', t));
