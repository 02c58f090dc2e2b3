import { describe, expect, it } from 'vitest';
import { SCENARIOS } from '../../standalone/simulator/scenarios';
import { simulate } from '../../standalone/simulator/simulate';
import { podsOn, warningsIn } from '../cluster/queries';
import { isMoving } from '../update/update';
import { neededQueries } from './needed-queries';
import { diagnoseAt, diagnoseScenario } from './testing/simulated';

it.each(SCENARIOS.map(({ id }) => id))(
  'never lists all pods, or unnamed MachineConfigs or ConfigMaps, in scenario %s',
  async (id) => {
    const { snapshot, now } = await diagnoseScenario(id);
    const queries = neededQueries(snapshot, now);
    expect(queries.filter(({ kind, namespace, fields }) => kind === 'Pod' && !namespace && !fields)).toEqual(
      [],
    );
    expect(
      queries.filter(({ kind, name }) => (kind === 'MachineConfig' || kind === 'ConfigMap') && !name),
    ).toEqual([]);
  },
);

it('watches no pods before an update, and reads only those that could matter to a drain', async () => {
  const pools = [{ name: 'worker', nodes: 40 }];
  const applications = { pods: 400, budgets: 40, blocking: 2 };
  const { snapshot, now } = await diagnoseAt(simulate({ seed: 1, kind: 'idle', pools, applications }), 0);
  expect(neededQueries(snapshot, now).filter(({ kind, listOnly }) => kind === 'Pod' && !listOnly)).toEqual(
    [],
  );
  const pods = [...snapshot.values()].flatMap(({ query, items }) => (query.kind === 'Pod' ? items : []));
  expect(pods.filter(({ metadata }) => metadata.namespace.startsWith('team-'))).toHaveLength(20);
});

describe('when many nodes update at once', () => {
  const pools = [{ name: 'worker', nodes: 200, maxUnavailable: '25%' }];

  it('does not follow those that only take their usual time', async () => {
    const simulation = simulate({ seed: 1, pools });
    const { snapshot, now, update } = await diagnoseAt(simulation, simulation.milestones.poolsTargeted! + 5);
    const applying = update.nodes.filter(({ phase, pool }) => phase === 'applying' && pool === 'worker');
    expect(applying.length).toBeGreaterThan(0);
    for (const { name } of applying) expect(neededQueries(snapshot, now)).not.toContainEqual(podsOn(name));
  });

  it('still follows one that lingers', async () => {
    const simulation = simulate({ seed: 1, pools, fault: { name: 'silent-node', at: 0.1 } });
    const { snapshot, now, update } = await diagnoseAt(simulation, simulation.faultStart! + 11);
    expect(update.nodes.filter(isMoving).length).toBeGreaterThan(12);
    expect(neededQueries(snapshot, now)).toContainEqual(podsOn(simulation.culprits[0]!.replace('Node/', '')));
  });
});

it('adds what an open drawer shows, but only for an object that exists', async () => {
  const { snapshot, now } = await diagnoseScenario('idle');
  expect(neededQueries(snapshot, now, { node: 'worker-0' })).toContainEqual(podsOn('worker-0'));
  expect(neededQueries(snapshot, now, { operator: 'dns' })).toContainEqual(
    warningsIn('openshift-dns-operator'),
  );
  expect(neededQueries(snapshot, now, { node: 'a,b=c', operator: '../x' })).toEqual(
    neededQueries(snapshot, now),
  );
});
