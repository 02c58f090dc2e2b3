import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';
import { operatorPod } from '../../../assessment/testing/objects';
import { OLD } from '../../../assessment/testing/test-cluster';

const failing = (state: 'creating' | 'crash-loop', node: string) =>
  atOperator('console', 20)
    .edit(
      'ClusterOperator',
      'insights',
      ({ status }) => (status!.versions = [{ name: 'operator', version: OLD }]),
    )
    .add(
      operatorPod('console', { state, minutes: 20 }),
      operatorPod('insights', { state, minutes: 20, node }),
    );

it('names the node on which no pod starts', async () => {
  expect(await judge(failing('creating', 'master-0'))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-fails-operators'],
    title: containing('master-0'),
    commands: expect.arrayContaining([containing('--unit=crio')]),
  });
});

it('blames no node for pods on two, or for crashes that give no reason', async () => {
  expect((await judge(failing('creating', 'master-1'))).problems).not.toContain('node-fails-operators');
  expect((await judge(failing('crash-loop', 'master-0'))).problems).not.toContain('node-fails-operators');
});
