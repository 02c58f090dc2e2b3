import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { gather } from './gather';
import { SCENARIOS } from './simulator/scenarios';
import { simulate } from './simulator/simulate';

it('asks no more queries at once than the reader takes, and gets every answer', async () => {
  const { spec, showAt } = SCENARIOS.find(({ id }) => id === 'drain-blocked');
  const reader = simulate(spec).readerAt(showAt);
  const counts = { open: 0, most: 0 };
  async function list(query) {
    counts.most = Math.max(counts.most, ++counts.open);
    await setImmediate();
    counts.open--;
    return reader.list(query);
  }
  const now = await reader.now();
  const snapshot = await gather({ ...reader, list, concurrency: 3 }, now);
  expect(counts.most).toBe(3);
  expect(snapshot).toEqual(await gather(reader, now));
});

it("answers for each namespace's budgets from the list of all", async () => {
  const simulation = simulate({ seed: 7, hazards: ['impossible-budget', 'spent-budget', 'two-budgets'] });
  const reader = simulation.readerAt(30);
  const asked = [];
  const list = (query) => (asked.push(query), reader.list(query));
  const isOfNamespace = ({ kind, namespace }) => kind === 'PodDisruptionBudget' && namespace !== undefined;
  const answers = [...(await gather({ ...reader, list }, await reader.now())).values()].filter(({ query }) =>
    isOfNamespace(query),
  );
  expect(answers).not.toEqual([]);
  for (const { query, ...source } of answers) expect(source).toEqual(await reader.list(query));
  expect(asked.filter(isOfNamespace)).toEqual([]);
});
