import { expect, it } from 'vitest';
import { atMasters, atOperator, idle } from '../assessment/testing/clusters';
import { condition, object } from '../assessment/testing/objects';
import { OLD, type TestCluster } from '../assessment/testing/test-cluster';
import { operatorHealth } from './operators';

async function statesOf(cluster: TestCluster) {
  const { update } = await cluster.diagnose();
  return Object.fromEntries(update.operators.map(({ name, state }) => [name, state]));
}

const oldOperator = (name: string) =>
  object('ClusterOperator', name, { status: { versions: [{ name: 'operator', version: OLD }] } });

it('calls an operator updating once its level is reached, whatever its own Progressing says', async () => {
  const cluster = atOperator('console', 3)
    .operatorSays('console', 'Progressing=False')
    .operatorSays('dns', 'Progressing=True', { minutes: 1 });
  expect(await statesOf(cluster)).toMatchObject({
    etcd: 'updated',
    console: 'updating',
    olm: 'waiting',
    dns: 'waiting',
  });
});

it('keeps the next level waiting behind an updated operator that has turned unhealthy', async () => {
  const cluster = atOperator('baremetal', 3)
    .operatorSays('baremetal', 'Progressing=False')
    .versionSays('Progressing=True', { message: 'waiting up to 40 minutes on machine-api' });
  expect(await statesOf(cluster)).toMatchObject({ 'machine-api': 'updated', baremetal: 'waiting' });
});

it('does not go back to waiting when the cluster starts a new pass from an early level', async () => {
  const cluster = atOperator('machine-config', 3).versionSays('Progressing=True', {
    message: 'waiting up to 40 minutes on etcd',
  });
  expect((await statesOf(cluster))['machine-config']).toBe('updating');
});

it('leaves add-ons out, and puts an unknown operator of the release at the default level', async () => {
  const newcomer = oldOperator('newcomer');
  newcomer.metadata.ownerReferences = [{ kind: 'ClusterVersion', name: 'version' }];
  expect(await statesOf(atOperator('etcd', 3).add(newcomer, oldOperator('add-on')))).toMatchObject({
    newcomer: 'waiting',
  });
  const later = await statesOf(atOperator('console', 3).add(newcomer, oldOperator('add-on')));
  expect([later.newcomer, later['add-on']]).toEqual(['updating', undefined]);
});

it('has every operator waiting while a request is pending', async () => {
  expect(new Set(Object.values(await statesOf(idle().request('4.21.0'))))).toEqual(new Set(['waiting']));
});

it.each([
  ['healthy', ['Available=True', 'Degraded=False']],
  ['degraded', ['Available=True', 'Degraded=True', 'Upgradeable=False']],
  ['unavailable', ['Available=False', 'Degraded=True']],
  ['unknown', ['Available=True']],
  ['unknown', []],
])('is %s with %j', (health, states) => {
  expect(
    operatorHealth(
      object('ClusterOperator', 'dns', { status: { conditions: states.map((state) => condition(state)) } }),
    )[0],
  ).toBe(health);
});

it.each([
  ['openshift-apiserver', OLD, true],
  ['new-operand', OLD, true],
  ['new-operand', '4.20.1', false],
  ['oauth-apiserver', OLD, false],
  ['oauth-openshift', `${OLD}_openshift`, false],
])('with operand %s at %s, an operator on the target lags: %s', async (name, version, lags) => {
  const cluster = atOperator('console', 3).edit('ClusterOperator', 'openshift-apiserver', ({ status }) =>
    status!.versions!.push({ name, version }),
  );
  const { update } = await cluster.diagnose();
  expect(update.operators.find((operator) => operator.name === 'openshift-apiserver')).toMatchObject(
    lags ? { state: 'updating', laggingOperands: [{ name, version }] } : { state: 'updated' },
  );
});

it('calls an operator that the cluster waits on updating, without lowering the percent', async () => {
  const cluster = atOperator('console', 3);
  const { percent } = await cluster.diagnose();
  cluster
    .edit('ClusterOperator', 'kube-apiserver', ({ status }) =>
      status!.versions!.push({ name: 'kube-apiserver', version: '1.33.5' }),
    )
    .versionSays('Progressing=True', { message: 'waiting on console, etcd, kube-apiserver' });
  expect(await statesOf(cluster)).toMatchObject({ 'kube-apiserver': 'updating', etcd: 'updated' });
  expect((await cluster.diagnose()).percent).toBe(percent);
});

it('does not wait for an overridden ClusterOperator', async () => {
  const { update } = await atMasters(3)
    .edit(
      'ClusterOperator',
      'monitoring',
      ({ status }) => (status!.versions = [{ name: 'operator', version: OLD }]),
    )
    .versionSpec({ overrides: [{ kind: 'ClusterOperator', name: 'monitoring', unmanaged: true }] })
    .diagnose();
  expect(update.stage).toBe('control-plane-nodes');
  expect(update.operators.find(({ name }) => name === 'monitoring')).toMatchObject({
    state: 'waiting',
    notAwaited: 'overridden',
  });
});
