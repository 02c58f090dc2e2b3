import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { containing, preflight } from '../testing/judge';

it('is a note, since a disconnected cluster can still update by image', async () => {
  expect(
    await preflight(idle().versionSays('RetrievedUpdates=False', { message: 'no route to host' })),
  ).toMatchObject({
    state: 'ready',
    rules: ['next-updates-not-retrieved'],
    detail: containing('no route to host'),
  });
});
