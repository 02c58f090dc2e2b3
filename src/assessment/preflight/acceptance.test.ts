import { expect, it } from 'vitest';
import { english } from '../../../standalone/english';
import { diagnose } from '../diagnose';
import { idle, withOffers } from '../testing/clusters';
import { budget, condition, deployment, NOW, object, pod } from '../testing/objects';
import type { TestCluster } from '../testing/test-cluster';

const answer = async (cluster: TestCluster, accepted: string[], target?: string) =>
  diagnose(await cluster.snapshot(), NOW, english, { accepted, target }).preflight;

it.each([
  ['next-target-unreachable', idle(), '4.22.0'],
  ['next-controller-down', idle().add(deployment('openshift-cluster-version/cluster-version-operator', 0))],
  ['next-pool-paused', idle().poolSpec('master', { paused: true })],
])('does not waive %s where the update cannot succeed', async (id, cluster, target?: string) => {
  expect(await answer(cluster, [id], target)).toMatchObject({
    state: 'blocked',
    unusedAcceptances: [{ id, why: 'refused' }],
  });
});

it('goes ahead with a version that is not on offer only where the cluster cannot ask', async () => {
  const id = 'unchecked/next-target-risk';
  const connected = withOffers().versionSays('RetrievedUpdates=True');
  expect(await answer(connected, [id], '4.20.99')).toMatchObject({
    state: 'incomplete',
    unusedAcceptances: [{ id, why: 'refused' }],
  });
  const disconnected = idle().versionSays('RetrievedUpdates=False');
  expect((await answer(disconnected, [], '4.20.99')).checks).toContainEqual(
    expect.objectContaining({ uncheckedId: id }),
  );
  expect(await answer(disconnected, [id], '4.20.99')).toMatchObject({
    state: 'ready',
    unusedAcceptances: [],
  });
});

it('waives neither of two findings that go by one name, and prints an id for each', async () => {
  const cluster = idle().add(
    budget('shop/ledger', { needs: 1, of: 1 }),
    pod('shop/ledger-1', { owner: 'ReplicaSet/ledger', node: 'worker-0' }),
    object('VirtualMachineInstance', 'shop/ledger', {
      spec: { evictionStrategy: 'LiveMigrate' },
      status: { phase: 'Running', nodeName: 'worker-1', conditions: [condition('LiveMigratable=False')] },
    }),
  );
  const ids = ['next-budget-impossible/shop/ledger', 'next-virtual-machine/shop/ledger'];
  const { findings, ...rest } = await answer(cluster, ['shop/ledger']);
  expect(rest).toMatchObject({
    state: 'blocked',
    unusedAcceptances: [{ id: 'shop/ledger', why: 'ambiguous' }],
  });
  expect(findings.filter(({ severity }) => severity !== 'info').map(({ id }) => id)).toEqual(ids);
  expect((await answer(cluster, ids.slice(1))).state).toBe('blocked');
  expect((await answer(cluster, ids)).state).toBe('ready');
});
