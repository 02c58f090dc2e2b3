import { expect, it } from 'vitest';
import { atWorkers } from '../assessment/testing/clusters';
import { nodeSoftware, poolSoftware } from './node-software';

it("keeps a node's OS before and after apart through its reboot", async () => {
  const cluster = atWorkers(10);
  const runs = (name: string, osImage: string) =>
    cluster.edit('Node', name, ({ status }) => (status!.nodeInfo = { osImage }));
  const software = async () => {
    const pool = (await cluster.diagnose()).update.pools[1]!;
    const { before, after } = nodeSoftware(pool.nodes[0]!, pool);
    return [before?.osImage, after?.osImage];
  };
  for (const name of ['worker-0', 'worker-1', 'worker-2']) runs(name, 'old');
  cluster.rebooting('worker-0', 3);
  expect(await software()).toEqual(['old', undefined]);
  runs('worker-0', 'new').nodeSays('worker-0', 'Ready=False', { minutes: 1 });
  expect(await software()).toEqual(['old', undefined]);
  cluster.nodeSays('worker-0', 'Ready=True', { minutes: 0 });
  expect(await software()).toEqual(['old', 'new']);
  for (const name of ['worker-0', 'worker-1', 'worker-2']) runs(name, 'new').done(name, 0);
  expect(await software()).toEqual([undefined, 'new']);
});

it("knows a pool's target OS once one node has it", async () => {
  const cluster = atWorkers(10);
  const runs = (name: string, osImage: string) =>
    cluster.edit('Node', name, ({ status }) => (status!.nodeInfo = { osImage }));
  for (const name of ['worker-0', 'worker-1', 'worker-2']) runs(name, 'old');
  const software = async () => poolSoftware((await cluster.diagnose()).update.pools[1]!);
  expect((await software()).after).toBeUndefined();
  runs('worker-0', 'new').done('worker-0', 1);
  expect(await software()).toEqual({
    before: { osImage: 'old' },
    after: { osImage: 'new' },
    systems: [
      { osImage: 'old', count: 2 },
      { osImage: 'new', count: 1 },
    ],
  });
});
