import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { preflight } from '../testing/judge';

it.each(['Failing=True', 'Invalid=True'])('shows %s while no update runs', async (state) => {
  expect(await preflight(idle().versionSays(state, { message: 'the moon is full' }))).toMatchObject({
    state: 'blocked',
    rules: ['next-version-failing'],
    detail: 'the moon is full',
  });
});

it('leaves a degraded operator to its own check', async () => {
  const cluster = idle()
    .operatorSays('dns', 'Degraded=True')
    .versionSays('Failing=True', { message: 'Cluster operator dns is degraded' });
  expect((await preflight(cluster)).rules).toEqual(['next-operator-unhealthy']);
});

it('only notes a failure whose operators have all recovered', async () => {
  const said = {
    reason: 'ClusterOperatorsNotAvailable',
    message: 'Cluster operators console, dns are not available',
  };
  expect(await preflight(idle().versionSays('Failing=True', said))).toMatchObject({
    state: 'ready',
    severity: 'info',
  });
  expect((await preflight(idle().versionSays('Failing=True', said).without('ClusterOperator'))).state).toBe(
    'blocked',
  );
});
