import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { readiness } from '../testing/judge';

it.each(['Failing=True', 'Invalid=True'])('shows %s while no update runs', async (state) => {
  expect(await readiness(idle().versionSays(state, { message: 'the moon is full' }))).toMatchObject({
    state: 'not-ready',
    rules: ['next-version-failing'],
    detail: 'It says: the moon is full',
  });
});

it('leaves a degraded operator to its own check', async () => {
  const cluster = idle()
    .operatorSays('dns', 'Degraded=True')
    .versionSays('Failing=True', { message: 'Cluster operator dns is degraded' });
  expect((await readiness(cluster)).rules).toEqual(['next-operator-unhealthy']);
});
