import { expect, it } from 'vitest';
import { finished } from '../../../assessment/testing/clusters';
import { judge } from '../../../assessment/testing/judge';

it('names a node that was cordoned after its update, and offers to uncordon it', async () => {
  expect(await judge(finished(30).cordoned('worker-2', 12))).toMatchObject({
    problems: ['node-left-cordoned'],
    chain: ['Node/worker-2'],
    commands: expect.arrayContaining(['oc adm uncordon worker-2']),
  });
});

it("leaves another controller's cordon alone", async () => {
  const cluster = finished(30)
    .cordoned('worker-2', 12)
    .edit('Node', 'worker-2', ({ spec }) => spec.taints.push({ key: 'medik8s.io/drain' }));
  expect((await judge(cluster)).problems).toEqual([]);
});
