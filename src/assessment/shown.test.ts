import { describe, expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { simulate } from '../../standalone/simulator/simulate';
import { atWorkers } from './testing/clusters';
import { assess } from './assess';
import { assessAt, assessScenario, readAt, scenario, withState } from './testing/simulated';

it.each([
  ['drain-blocked', { node: 'worker-2' }],
  ['crash-loop', { operator: 'image-registry' }],
  ['layered', { pool: 'worker' }],
  ['idle-not-ready', {}],
])('is plain data in scenario %s', async (id, focus) => {
  const assessment = await assessScenario(id, undefined, { focus });
  expect(JSON.parse(JSON.stringify(assessment))).toEqual(assessment);
  expect(assessment.details?.of).toBe(Object.keys(focus)[0]);
});

it('keeps the fields of unchanged rows, and all but the details when the focus moves', async () => {
  const { simulation, showAt } = scenario('healthy');
  const { snapshot, now } = await readAt(simulation, showAt);
  const first = assess(snapshot, now, english);
  expect(assess(snapshot, now, english, { focus: { node: 'worker-1' } }).nodes).toBe(first.nodes);
  const later = assess(new Map(snapshot), now + 1000, english);
  const changedFields = (rows, before) =>
    rows.flatMap((row, index) => Object.keys(row).filter((key) => row[key] !== before[index][key]));
  // A table compares the fields of the rows on show, so they must keep their identity.
  expect(changedFields([...later.nodes, ...later.operators], [...first.nodes, ...first.operators])).toEqual(
    [],
  );
});

it("keeps the other pools' finish times while one is stuck", async () => {
  const simulation = simulate({
    seed: 1,
    pools: [
      { name: 'worker', nodes: 4 },
      { name: 'infra', nodes: 20 },
    ],
    fault: { name: 'drain-blocked', on: 'worker', at: 0 },
  });
  const { verdict, estimate, pools, timeline, now } = await assessAt(simulation, simulation.faultStart! + 10);
  expect([verdict, estimate]).toEqual(['stuck', undefined]);
  expect(pools.find(({ name }) => name === 'worker')).toMatchObject({
    state: 'stuck',
    expectedEnd: undefined,
  });
  expect(pools.find(({ name }) => name === 'infra')!.expectedEnd).toBeGreaterThan(now);
  expect(timeline.find(({ pool }) => pool === 'infra')!.expected).toBeDefined();
});

it('does not list an update under past ones while its workers roll', async () => {
  const { history, to, stage } = await atWorkers(40).assess();
  expect(stage).toBe('worker-nodes');
  expect(history.map((update) => update.to)).not.toContain(to);
});

it('says that it is still reading while the evidence of a long wait is on its way', async () => {
  expect(await assessScenario('drain-blocked', withState('Pod', 'loading'))).toMatchObject({
    isReading: true,
    headline: 'Still reading the state of the update',
  });
});

describe('the details', () => {
  it('name the webhook that refuses an eviction', async () => {
    const { activity } = await assessScenario('webhook');
    const focus = { node: activity!.items[0]!.name };
    const { details } = await assessScenario('webhook', undefined, { focus });
    expect(details).toMatchObject({
      blockers: { items: [{ reason: expect.stringMatching(/^Admission webhook \S+ refuses/) }] },
    });
  });

  it("lead to a pod's main container, and never to its sidecar", async () => {
    const { details } = await assessScenario('silent-operator', undefined, {
      focus: { operator: 'image-registry' },
    });
    const containers = details.pods.items.map(({ log }) => log.container);
    expect(containers).toContain('cluster-image-registry-operator');
    expect(containers).not.toContain('kube-rbac-proxy');
  });
});
