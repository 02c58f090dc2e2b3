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
