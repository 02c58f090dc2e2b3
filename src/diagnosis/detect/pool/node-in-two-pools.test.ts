import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';

const withRoles = (...roles: string[]) =>
  atWorkers(3)
    .addPool('infra')
    .addPool('gpu')
    .addNode('worker-9', ...roles);

it('warns of the node that no pool will update, and leaves the verdict alone', async () => {
  expect(await judge(withRoles('infra', 'gpu'))).toMatchObject({
    verdict: 'progressing',
    problems: ['node-in-two-pools'],
    chain: ['Node/worker-9', 'MachineConfigPool/gpu', 'MachineConfigPool/infra'],
  });
});

it('accepts a worker in one custom pool', async () => {
  expect(await judge(withRoles('infra'))).toMatchObject(CALM);
});

it('ignores a Windows node', async () => {
  const cluster = withRoles('infra', 'gpu');
  cluster.get('Node', 'worker-9').metadata.labels!['kubernetes.io/os'] = 'windows';
  expect(await judge(cluster)).toMatchObject(CALM);
});
