import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

function unrenderable(minutes: number, at = atOperator('machine-config', minutes)) {
  for (const pool of ['master', 'worker']) {
    const message = `Failed to render configuration for pool ${pool}: 99-bad is invalid`;
    at.poolSays(pool, 'RenderDegraded=True', { minutes, message }).poolSays(pool, 'Degraded=True', {
      minutes,
    });
  }
  return at;
}

it('is one finding for pools with the same error, above machine-config', async () => {
  const cluster = unrenderable(40).operatorSays('machine-config', 'Degraded=True', { minutes: 30 });
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['pool-render-failed'],
    chain: ['MachineConfigPool/master', 'MachineConfigPool/worker', 'MachineConfig/99-bad'],
    detail: containing('99-bad'),
  });
});

it('is calm for a moment', async () => {
  expect(await judge(unrenderable(1))).toMatchObject(CALM);
});

it('only warns before the update gets there', async () => {
  expect(await judge(unrenderable(600, atOperator('etcd', 5)))).toMatchObject({
    verdict: 'progressing',
    problems: ['pool-render-failed'],
  });
});

it('explains machine-config and the degraded pools where the control plane is paused too', async () => {
  const cluster = unrenderable(40)
    .poolSpec('master', { paused: true })
    .operatorSays('machine-config', 'Degraded=True', { minutes: 30 });
  const { all } = await judge(cluster);
  expect(all).toMatchObject([
    { rule: 'pool-render-failed', symptoms: expect.arrayContaining(['operator-degraded', 'pool-degraded']) },
    { rule: 'control-plane-paused', symptoms: [] },
  ]);
});
