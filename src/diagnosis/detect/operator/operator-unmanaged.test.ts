import { expect, it } from 'vitest';
import { atOperator, idle } from '../../../assessment/testing/clusters';
import { containing, judge, preflight } from '../../../assessment/testing/judge';
import { object } from '../../../assessment/testing/objects';

const setting = (kind: string, managementState: string, name = 'cluster') =>
  object(kind, name, { spec: { managementState } });
const unmanage = (cluster = idle()) =>
  cluster.remove('Network', 'cluster').add(setting('Network', 'Unmanaged'));
const PATCH = `oc patch networks.operator.openshift.io/cluster --type=merge --patch '{"spec":{"managementState":"Managed"}}'`;

it('blocks the next update, though the Operator reads healthy, and cannot be accepted', async () => {
  expect(await preflight(unmanage(), { accepted: ['network'] })).toMatchObject({
    state: 'blocked',
    rules: ['next-operator-unmanaged'],
    chain: ['Network/cluster', 'ClusterOperator/network'],
    disruptive: [PATCH],
  });
});

it('is the cause once the update waits for the Operator, and a warning until then', async () => {
  expect(await judge(unmanage(atOperator('network', 50)))).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-unmanaged'],
    disruptive: [PATCH],
  });
  expect(await judge(unmanage(atOperator('etcd', 1)))).toMatchObject({
    verdict: 'progressing',
    problems: ['operator-unmanaged'],
  });
});

it("is told by an Operator's own conditions, which are then its symptom", async () => {
  const cluster = idle()
    .operatorSays('storage', 'Available=Unknown', { reason: 'Unmanaged' })
    .operatorSays('storage', 'Degraded=Unknown', { reason: 'Unmanaged' });
  expect(await preflight(cluster)).toMatchObject({
    rules: ['next-operator-unmanaged'],
    symptoms: ['next-operator-unhealthy'],
  });
});

it('explains Upgradeable=False, and blocks a patch update too', async () => {
  const message = 'DNS default is not upgradeable: Cannot upgrade while managementState is Unmanaged';
  const cluster = idle().operatorSays('dns', 'Upgradeable=False', { message }).without('DNS');
  expect(await preflight(cluster)).toMatchObject({
    state: 'blocked',
    rules: ['next-operator-unmanaged'],
    symptoms: ['next-not-upgradeable'],
    disruptive: [containing('dnses.operator.openshift.io/default')],
  });
});

it('is a note for the image registry, and nothing for an Operator that is Removed', async () => {
  const registry = idle().operatorSays('image-registry', 'Available=True', { reason: 'Unmanaged' });
  expect(await preflight(registry)).toMatchObject({ state: 'ready', severity: 'info', offered: [] });
  expect(await preflight(idle().add(setting('Console', 'Removed')))).toMatchObject({
    state: 'ready',
    rules: [],
  });
});

it('is not ruled out without the Network object', async () => {
  expect((await preflight(idle().without('Network'))).unchecked).toEqual(['next-operator-unmanaged']);
});
