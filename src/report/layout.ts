import type { Step } from '../assessment/assess';
import { splitSteps } from '../assessment/finding-parts';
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

type StepLines = (step: Step, marker: string, t: Translate) => string[];

export function stepSections(steps: Step[], stepLines: StepLines, t: Translate): Section[] {
  const { numbered, alternatives } = splitSteps(steps);
  return [
    [t('What to do'), numbered.flatMap((step, index) => stepLines(step, `${index + 1}.`, t))],
    [t('Alternatively'), alternatives.flatMap((step) => stepLines(step, '-', t))],
  ];
}
