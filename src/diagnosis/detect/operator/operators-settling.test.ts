import { expect, it } from 'vitest';
import { atMasters, atOperator } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { withSymptoms } from '../../link';

const rebooting = () =>
  atMasters(45)
    .done('master-0', 28)
    .done('master-1', 12)
    .rebooting('master-2', 5)
    .operatorSays('etcd', 'Degraded=True', { minutes: 42, reason: 'NodeController_MasterNodesReady' })
    .operatorSays('machine-config', 'Degraded=True', { minutes: 15, reason: 'RequiredPoolsFailed' });

it('is one note for trouble that lasts through three reboots in a row', async () => {
  expect(await judge(rebooting())).toMatchObject({
    ...CALM,
    notes: ['operators-settling'],
    chain: ['ClusterOperator/etcd', 'ClusterOperator/machine-config'],
    symptoms: ['operator-degraded', 'operator-degraded'],
  });
});

it('does not hide an operator whose trouble is its own', async () => {
  const cluster = rebooting().operatorSays('insights', 'Degraded=True', {
    minutes: 40,
    message: 'bad token',
  });
  expect(await judge(cluster)).toMatchObject({
    problems: ['operator-degraded'],
    chain: ['ClusterOperator/insights'],
  });
});

it('does not call trouble normal that has outlasted the reboot', async () => {
  const noteAfter = async (minutes: number) => {
    const cluster = atMasters(minutes + 2).draining('master-0', minutes + 1);
    for (const name of ['authentication', 'openshift-apiserver'])
      cluster.operatorSays(name, 'Degraded=True', {
        minutes,
        message: '1 of 3 requested instances are unavailable',
      });
    const { findings } = await cluster.diagnose();
    const all = findings.flatMap((finding) => withSymptoms(finding));
    return all
      .filter(({ rule }) => rule.startsWith('operator'))
      .map(({ detail }) => detail)
      .join();
  };
  expect(await noteAfter(5)).toContain('needs no action');
  expect(await noteAfter(57)).toContain('longer than is usual');
  expect(await noteAfter(57)).not.toMatch(/no action|normal|expected while/);
});

it('leaves out the Operators that another finding explains', async () => {
  const cluster = atOperator('dns', 5).down('master-1', 4);
  const says = (message: string, ...names: string[]) => {
    for (const name of names) cluster.operatorSays(name, 'Degraded=True', { minutes: 3, message });
  };
  says('node "master-1" not ready', 'etcd', 'kube-apiserver');
  expect((await judge(cluster)).notes).toEqual(['node-not-ready']);

  says('bad token', 'insights');
  expect((await judge(cluster)).notes).toEqual(['node-not-ready', 'operator-degraded']);

  says('no catalog', 'marketplace');
  expect((await judge(cluster)).all).toMatchObject([
    { rule: 'node-not-ready' },
    { rule: 'operators-settling', chain: ['ClusterOperator/insights', 'ClusterOperator/marketplace'] },
  ]);
});
