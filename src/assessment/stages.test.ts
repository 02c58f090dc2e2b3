import { expect, it } from 'vitest';
import { windowAdvice } from '../advice/closing-window';
import { stageStatuses } from './stages';
import { diagnoseScenario } from './testing/simulated';

it.each([
  ['healthy', 'release done, operators done, control-plane-nodes running, worker-nodes running'],
  ['refused-release', 'release stuck, operators pending, control-plane-nodes pending, worker-nodes pending'],
  ['silent-operator', 'release done, operators slow, control-plane-nodes pending, worker-nodes pending'],
  ['drain-blocked', 'release done, operators done, control-plane-nodes done, worker-nodes stuck'],
  ['paused-pool', 'release done, operators done, control-plane-nodes done, worker-nodes paused'],
  ['hosted', 'release done, operators running'],
])('scenario %s has the steps: %s', async (id, expected) => {
  expect(
    stageStatuses(await diagnoseScenario(id))
      .map((stage) => `${stage.id} ${stage.state}`)
      .join(', '),
  ).toBe(expected);
});

it('excepts machine-config from the operators that are done, unless it is the one that is stuck', async () => {
  const operators = async (id: string) => stageStatuses(await diagnoseScenario(id))[1];
  expect(await operators('healthy')).toMatchObject({ state: 'done', count: 'except machine-config' });
  expect(await operators('controller-down')).toMatchObject({ state: 'stuck', count: '33 of 34' });
});

it('leaves workers out on a single node, and the release out of a config rollout', async () => {
  expect(stageStatuses(await diagnoseScenario('single-node')).map(({ id }) => id)).not.toContain(
    'worker-nodes',
  );
  expect(stageStatuses(await diagnoseScenario('config-rollout')).map(({ id }) => id)).not.toContain(
    'release',
  );
});

it('offers to pause and resume worker pools, never the control plane', async () => {
  expect(windowAdvice(await diagnoseScenario('healthy'))?.steps.map(({ command }) => command)).toEqual([
    `oc patch machineconfigpool/worker --type=merge --patch '{"spec":{"paused":true}}'`,
    `oc patch machineconfigpool/worker --type=merge --patch '{"spec":{"paused":false}}'`,
  ]);
  expect(windowAdvice(await diagnoseScenario('refused-release'))).toBeUndefined();
});
