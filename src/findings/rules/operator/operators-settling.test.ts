import { expect, it } from 'vitest';
import { atMasters } from '../../testing/clusters';
import { CALM, judge } from '../../testing/judge';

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
