import { type Query, queryKey } from '../cluster/query';
import { read, type Snapshot } from '../cluster/snapshot';
import { uniqueBy } from '../shared/ordering';
import { updateOf } from '../update/update';
import { basicQueries, MAIN_QUERIES } from './basics';
import { evidenceOf } from './evidence';
import { type Focus, readNodeDetails, readOperatorDetails } from './focus';
import type { Scene } from './reader';

export type { Focus };

/** All that is to be read now, the most important first. Answers raise further questions, so ask again after each. */
export function neededQueries(
  snapshot: Snapshot,
  now: number | null,
  { lookAhead, ...focus }: Focus & Pick<Scene, 'lookAhead'> = {},
): Query[] {
  const basics = basicQueries(snapshot);
  if (now === null || MAIN_QUERIES.some((query) => read(snapshot, query).state === 'loading')) return basics;

  const update = updateOf(snapshot);
  const scene = { snapshot, update, now, lookAhead };
  const observed = [
    ...update.operators
      .filter(({ name }) => name === focus.operator)
      .map((one) => readOperatorDetails(one, scene)),
    ...update.nodes.filter(({ name }) => name === focus.node).map((one) => readNodeDetails(one, scene)),
    evidenceOf(scene),
  ];
  return uniqueBy([...basics, ...observed.flatMap(({ queries }) => queries)], queryKey);
}
