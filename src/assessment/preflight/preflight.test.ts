import { expect, it } from 'vitest';
import { english } from '../../../standalone/english';
import { assess } from '../assess';
import { atOperator, finished, idle, withOffers } from '../testing/clusters';
import { containing, preflight } from '../testing/judge';
import { alert, budget, NOW, pod } from '../testing/objects';

it('says that a clean cluster is ready, with the time to expect and a reminder to back up', async () => {
  expect(await preflight(withOffers(), { target: '4.21.3' })).toMatchObject({
    state: 'ready',
    rules: [],
    unchecked: [],
  });
  const { findings } = (await idle().diagnose()).preflight;
  expect(findings.map(({ rule }) => rule)).toEqual([
    'next-update-duration',
    'next-etcd-backup',
    'next-rehearsal-limits',
  ]);
  expect(findings[1].steps[0].command).toContain('node/master-0');
});

it('does not call a cluster ready on what it could not check', async () => {
  expect(await preflight(idle().without('PodDisruptionBudget'))).toMatchObject({
    state: 'incomplete',
    unchecked: [
      'next-budget-impossible',
      'next-budget-spent',
      'next-budgets-overlap',
      'next-drain-rehearsal',
    ],
  });
});

it('reports what ClusterVersion and alerts prove by themselves, and no duration', async () => {
  const cluster = idle().add(alert({ alertname: 'etcdNoLeader', severity: 'critical' }));
  for (const kind of ['Node', 'MachineConfigPool', 'ClusterOperator'] as const) cluster.without(kind);
  const { verdict, preflight: answer } = await cluster.diagnose();
  expect([verdict, answer.state, answer.estimate]).toEqual(['unknown', 'blocked', undefined]);
});

it.each([
  [undefined, 'ready', 'warning'],
  ['4.20.11', 'ready', 'info'],
  ['4.21.3', 'blocked', 'warning'],
])('with target %s, what blocks only a minor update gives %s', async (target, state, severity) => {
  const cluster = withOffers().operatorSays('dns', 'Upgradeable=False');
  expect(await preflight(cluster, { target })).toMatchObject({ state, severity });
});

it.each([
  ['4.20.8', 'already at'],
  ['4.20.2', 'older'],
  ['4.19.30', 'older'],
  ['4.22.0', 'skip a minor'],
  ['6.0.0', 'skip a minor'],
])('blocks target %s', async (target, words) => {
  expect(await preflight(withOffers(), { target })).toMatchObject({
    failed: ['next-target-unreachable'],
    title: containing(words),
  });
});

it('names the way to a target that skips a minor version', async () => {
  const { nextUpdate } = assess(await withOffers().snapshot(), NOW, english, { target: '4.22.0' });
  expect(nextUpdate.findings[0].steps[0].text).toContain('Update to 4.21.3 first');
  expect((await preflight(idle(), { target: '4.22.0' })).commands).toEqual(['oc adm upgrade']);
});

it('waives a finding by its own id or by its rule, and still shows it', async () => {
  const cluster = idle().add(budget('shop/a', { needs: 1, of: 1 }), budget('shop/b', { needs: 1, of: 1 }));
  cluster.add(...['a', 'b'].map((app) => pod(`shop/${app}-1`, { owner: 'ReplicaSet/a', node: 'worker-0' })));
  expect((await preflight(cluster, { accepted: ['shop/a'] })).state).toBe('blocked');
  expect(await preflight(cluster, { accepted: ['next-budget-impossible'] })).toMatchObject({
    state: 'ready',
    failed: ['next-budget-impossible'],
    all: [{ severity: 'info' }, { severity: 'info' }],
  });
});

const unmanaged = { overrides: [{ kind: 'Deployment', namespace: 'a', name: 'b', unmanaged: true }] };

it.each([
  ['next-pool-without-room', withOffers().poolSpec('master', { maxUnavailable: '1' })],
  ['next-pool-degraded', withOffers().poolSays('master', 'Degraded=True')],
  ['next-overrides-set', withOffers().versionSpec(unmanaged)],
  ['next-not-upgradeable', withOffers().operatorSays('cloud-credential', 'Upgradeable=False')],
  [
    'next-acknowledgement-needed',
    withOffers().versionSays('Upgradeable=False', { reason: 'AdminAckRequired' }),
  ],
])('does not waive %s where the update cannot succeed', async (rule, cluster) => {
  expect(await preflight(cluster, { target: '4.21.3', accepted: [rule] })).toMatchObject({
    state: 'blocked',
    rules: [rule],
  });
});

it('waives a check that was not made only when that is asked for by name', async () => {
  const cluster = idle().without('Alert');
  expect((await preflight(cluster, { accepted: ['next-alert-firing'] })).state).toBe('incomplete');
  expect(await preflight(cluster, { accepted: ['unchecked/next-alert-firing'] })).toMatchObject({
    state: 'ready',
    unchecked: ['next-alert-firing'],
  });
});

it('leaves pools and backups out for a hosted cluster', async () => {
  const cluster = idle().without('MachineConfigPool', 'absent').without('MachineHealthCheck', 'absent');
  cluster.get('Infrastructure', 'cluster').status = { controlPlaneTopology: 'External' };
  expect((await cluster.diagnose()).preflight).toMatchObject({
    state: 'ready',
    findings: [{ rule: 'next-update-duration' }, { rule: 'next-rehearsal-limits' }],
  });
});

it('finds a node in two custom pools, also one that the last update left behind', async () => {
  for (const cluster of [idle(), finished(9)]) {
    cluster.addPool('infra').addPool('gpu').addNode('worker-9', 'infra', 'gpu');
    expect(await preflight(cluster)).toMatchObject({ state: 'blocked', rules: ['next-node-in-two-pools'] });
  }
});

it('is left out during an update', async () => {
  expect((await atOperator('dns', 5).diagnose()).preflight).toBeUndefined();
});

const at = (version: string, channel?: string) =>
  idle()
    .without('MachineConfig')
    .versionSpec({ channel })
    .edit(
      'ClusterVersion',
      'version',
      ({ status }) => (status.desired.version = status.history[0].version = version),
    );

it.each([
  ['stable-5.0', '5.0'],
  ['stable-4.23', '4.23'],
])('takes the minor version after 4.22 from channel %s', async (channel, minor) => {
  const cluster = at('4.22.5', channel);
  cluster.get('Node', 'worker-0').status.nodeInfo = { kubeletVersion: 'v1.33.1' };
  expect((await preflight(cluster)).title).toContain(`too old for ${minor}`);
});

it.each(['4.22.5', '4.23.1'])('leads from %s to 5.1 through 5.0', async (version) => {
  const { nextUpdate } = assess(await at(version).snapshot(), NOW, english, { target: '5.1.0' });
  expect(nextUpdate.state).toBe('blocked');
  expect(nextUpdate.findings[0].steps[0].text).toContain('Update to 5.0 first');
});

it('takes a request in Preflight mode for a dry run', async () => {
  const cluster = idle().versionSpec({ desiredUpdate: { version: '4.21.3', mode: 'Preflight' } });
  expect(await cluster.assess()).toMatchObject({
    verdict: 'idle',
    requested: undefined,
    estimate: undefined,
  });
  expect(await preflight(cluster)).toMatchObject({ state: 'ready', rules: ['next-dry-run-requested'] });
});
