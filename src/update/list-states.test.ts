import { expect, it } from 'vitest';
import { atWorkers, idle } from '../assessment/testing/clusters';
import type { TestCluster } from '../assessment/testing/test-cluster';

async function counting(cluster: TestCluster, machineCount: number, updatedMachineCount: number) {
  cluster.edit('MachineConfigPool', 'worker', ({ status }) =>
    Object.assign(status!, { machineCount, updatedMachineCount }),
  );
  const { update, verdict } = await cluster.diagnose();
  return { ...update.pools[1]!, stage: update.stage, verdict };
}

const allDone = (workers: number) => {
  const cluster = atWorkers(20, { workers });
  for (let index = 0; index < workers; index++) cluster.done(`worker-${index}`, 1);
  return cluster;
};

it('notices that the node which a pool is updating is not in the list', async () => {
  expect(await counting(allDone(2), 3, 2)).toMatchObject({
    stage: 'worker-nodes',
    verdict: 'unknown',
    done: 2,
    total: 3,
  });
});

it('notices as many nodes with other progress, in either direction', async () => {
  expect(await counting(allDone(3), 3, 0)).toMatchObject({ stage: 'worker-nodes', verdict: 'unknown' });
  expect(await counting(atWorkers(5).draining('worker-0', 1), 3, 2)).toMatchObject({ countsDisagree: true });
});

it("waits for a pool's status to catch up with its last node", async () => {
  expect(await counting(allDone(3), 3, 2)).toMatchObject({ verdict: 'progressing', countsDisagree: false });
});

it('takes a scale-down or a scale-up for what it is', async () => {
  expect(await counting(idle().poolSays('worker', 'Updating=True'), 4, 4)).toMatchObject({
    verdict: 'idle',
    total: 3,
  });
  expect(await counting(atWorkers(5).draining('worker-0', 1), 4, 0)).toMatchObject({
    verdict: 'progressing',
  });
  const joining = idle({ workers: 4 })
    .poolSays('worker', 'Updating=True')
    .edit('Node', 'worker-3', ({ metadata }) => (metadata.annotations = {}));
  expect(await counting(joining, 4, 3)).toMatchObject({ verdict: 'idle' });
  expect(await counting(idle({ workers: 6 }), 3, 3)).toMatchObject({ verdict: 'idle' });
});

it('tolerates a pool that is one round ahead of the list', async () => {
  expect(await counting(atWorkers(5).draining('worker-0', 1), 3, 1)).toMatchObject({ countsDisagree: false });
});
