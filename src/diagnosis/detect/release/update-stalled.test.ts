import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { NEW } from '../../../assessment/testing/test-cluster';

const held = (minutes: number) =>
  atOperator('config-operator', minutes)
    .edit(
      'ClusterOperator',
      'config-operator',
      ({ status }) => (status!.versions = [{ name: 'operator', version: NEW }]),
    )
    .operatorSays('config-operator', 'Progressing=False', { minutes })
    .versionSays('Progressing=True', {
      message: `Working towards ${NEW}: waiting up to 40 minutes on config-operator`,
    })
    .operatorSays('config-operator', 'Degraded=True', { minutes: 2 });

it('sees a stall behind an operator that keeps resetting its own clock', async () => {
  expect(await judge(held(120))).toMatchObject({
    verdict: 'slow',
    problems: ['update-stalled'],
    chain: ['ClusterOperator/config-operator', 'ClusterVersion/version'],
    detail: containing('likely'),
  });
});

it('is calm between two run levels', async () => {
  expect(await judge(held(5))).toMatchObject(CALM);
});
