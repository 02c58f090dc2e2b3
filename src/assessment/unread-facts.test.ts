// A fact whose source was not read is shown as unknown, or with its caveat.
import { expect, it } from 'vitest';
import { atOperator } from './testing/clusters';
import { assessAt, assessScenario, scenario, withState } from './testing/simulated';

const forbidden = (kind: string) => withState(kind, 'forbidden');

it('gives the Operators no tick, and says that one cannot be read', async () => {
  const { simulation } = scenario('healthy');
  const { stages, timeline, details } = await assessAt(simulation, 60, forbidden('ClusterOperator'), {
    focus: { operator: 'dns' },
  });
  expect([stages[1].state, timeline[0].state]).toEqual(['unknown', 'unknown']);
  expect(details).toMatchObject({ reason: 'No cluster Operator of that name can be read.' });
});

it.each(['MachineConfigPool', 'Node'])(
  'does not date the last progress without the %s list',
  async (kind) => {
    const { lastMove, timeline, nodes } = await assessScenario('paused-pool', forbidden(kind));
    expect(lastMove).toBe('Unknown');
    expect(timeline.map(({ pool }) => pool)).toEqual([undefined, 'master', 'worker']);
    expect(nodes.filter(({ phase }) => phase === 'waiting')).toEqual([]);
  },
);

it('keeps the last progress and every bar without the MachineConfigs', async () => {
  const { simulation } = scenario('drain-blocked');
  const shown = async (tamper?) => {
    const { lastMove, timeline } = await assessAt(simulation, simulation.minutes, tamper);
    return { lastMove, bars: timeline.map(({ pool, state }) => [pool, state]) };
  };
  expect(await shown(forbidden('MachineConfig'))).toEqual(await shown());
});

it('says that a node may be down before it blames a pod', async () => {
  const { findings } = await assessScenario('node-not-back', forbidden('Node'));
  const dangers = findings.filter(({ severity }) => severity === 'danger');
  expect(dangers).not.toEqual([]);
  for (const { detail, steps } of dangers) {
    expect(detail).toMatch(/^The nodes could not all be read, and a node that is down may be the cause/);
    expect(steps[0].command).toContain('oc get nodes');
  }
});

it('leaves a check incomplete, not blocked, when only an alert tells of a budget at its limit', async () => {
  const { nextUpdate } = await assessScenario('idle', forbidden('PodDisruptionBudget'));
  expect(nextUpdate.state).toBe('incomplete');
});

it("does not count a hosted cluster's new node before it is ready", async () => {
  const { nodes, pools } = await assessAt(scenario('hosted-replace').simulation, 5);
  expect(nodes.find(({ name }) => name.endsWith('-new')).phase).toBe('finishing');
  expect(pools).toMatchObject([{ done: 0, total: 5 }]);
});

it('says what ClusterVersion waits on where nothing else shows it', async () => {
  expect((await atOperator('dns', 5).assess()).waitingOn).toEqual([]);
  expect((await atOperator('dns', 5).without('ClusterOperator').assess()).waitingOn).toEqual(['dns']);
  const degraded = atOperator('dns', 5).versionSays('Progressing=True', {
    message: 'Working towards 4.20.11: 357 of 1021 done (34% complete), waiting up to 40 minutes on etcd',
  });
  expect((await degraded.assess()).waitingOn).toEqual(['etcd']);
});
