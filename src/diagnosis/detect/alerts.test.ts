import { expect, it } from 'vitest';
import { idle } from '../../assessment/testing/clusters';
import { preflight } from '../../assessment/testing/judge';
import { alert } from '../../assessment/testing/objects';

const critical = (alertname: string, labels: Record<string, string>) =>
  alert({ alertname, severity: 'critical', ...labels });

it.each<[Record<string, string>, string]>([
  [{ namespace: 'shop', prometheus: 'openshift-user-workload-monitoring/user-workload' }, 'ready'],
  [{ namespace: 'shop' }, 'ready'],
  [{ namespace: 'shop', openShiftUpdatePrecheck: 'true' }, 'blocked'],
  [{ namespace: 'shop', prometheus: 'openshift-monitoring/k8s' }, 'blocked'],
  [{ namespace: 'openshift-dns' }, 'blocked'],
  [{}, 'blocked'],
])('with a critical alert labelled %j is %s', async (labels, state) => {
  expect(await preflight(idle().add(critical('Trouble', labels)))).toMatchObject({
    state,
    rules: ['next-alert-firing'],
  });
});

it('puts an alert under the finding that it restates, and no other', async () => {
  const namespace = 'openshift-etcd';
  const cluster = idle()
    .operatorSays('etcd', 'Degraded=True')
    .add(critical('etcdMembersDown', { namespace }), critical('etcdDatabaseQuotaLowSpace', { namespace }));
  expect((await preflight(cluster)).all).toMatchObject([
    { rule: 'next-operator-unhealthy', symptoms: ['next-alert-firing'] },
    { title: 'Alert etcdDatabaseQuotaLowSpace is firing' },
  ]);
});
