import { printFigure } from '../figure';
import { CAUSES, type Score } from './score';

export interface ScoredSeed extends Score {
  seed: number;
  about: string;
}

const MOST_MISSED_PERCENT = 5;

function printRow(label: string, cells: (string | number)[]): void {
  console.log(label.padEnd(44) + cells.map((cell) => String(cell).padStart(9)).join(''));
}

const withOutcome = (scores: ScoredSeed[], wanted: Score['outcome']): ScoredSeed[] =>
  scores.filter(({ outcome }) => outcome === wanted);

function printBlocks(label: string, blocks: ScoredSeed[]): void {
  printRow(label, [
    blocks.length,
    withOutcome(blocks, 'foreseen').length,
    withOutcome(blocks, 'missed').length,
  ]);
}

export function printTable(scores: ScoredSeed[]): void {
  const blocks = scores.filter(({ cause }) => cause);
  const [missed, falseBlocks] = [withOutcome(scores, 'missed'), withOutcome(scores, 'false block')];

  printRow('The first block', ['Real', 'Foreseen', 'Missed']);
  for (const cause of CAUSES) {
    const alike = blocks.filter((block) => block.cause === cause);
    if (alike.length > 0) printBlocks(cause, alike);
  }
  printBlocks('All', blocks);
  console.log();
  printFigure({
    what: 'Missed blocks',
    value: (100 * missed.length) / Math.max(1, blocks.length),
    goal: MOST_MISSED_PERCENT,
    unit: '%',
    detail: `${missed.length} of the ${blocks.length} scenarios that blocked`,
  });
  printFigure({
    what: 'False blocks',
    value: falseBlocks.length,
    goal: 0,
    detail: `of the ${scores.length - blocks.length} where every node was drained`,
  });
  for (const { seed, outcome, cause, about, warnings } of [...missed, ...falseBlocks]) {
    console.log(`\nSeed ${seed}, ${outcome}: ${about}`);
    if (cause) console.log(`  Observed: ${cause}`);
    for (const { title } of warnings) console.log(`  Warned: ${title}`);
  }
}
