import { describe, expect, it } from 'vitest';
import { payloadOf } from './plan/payload';
import { simulate } from './simulate';
import {
  annotationOf,
  conditionOf,
  listAt,
  looksFinished,
  minutesOf,
  seeds,
  versionCondition,
} from './testing/reading';
import { healthySpec } from './varied';

const plain = simulate({ seed: 7 });
const varied = seeds(40).map((seed) => ({
  spec: healthySpec(seed),
  simulation: simulate(healthySpec(seed)),
}));
const progressMessages = (simulation) =>
  minutesOf(simulation, 0.5).map((minute) => versionCondition(simulation, 'Progressing', minute).message);

describe('a simulation', () => {
  it('gives the same objects whichever minutes were read before', () => {
    const forwards = simulate({ seed: 3 });
    const backwards = simulate({ seed: 3 });
    const minutes = minutesOf(forwards, 3.7);
    const expected = minutes.map((minute) => forwards.objectsAt(minute));
    expect(
      minutes
        .toReversed()
        .map((minute) => backwards.objectsAt(minute))
        .reverse(),
    ).toEqual(expected);
  });

  it('differs by seed', () => {
    expect(simulate({ seed: 8 }).milestones.finished).not.toBe(plain.milestones.finished);
  });

  it('keeps an object until it changes, and then raises its resourceVersion', () => {
    const previousByUid = new Map();
    const content = (object) =>
      JSON.stringify({ ...object, metadata: { ...object.metadata, resourceVersion: '' } });
    for (const object of minutesOf(plain, 0.05).flatMap((minute) => plain.objectsAt(minute))) {
      const before = previousByUid.get(object.metadata.uid) ?? object;
      previousByUid.set(object.metadata.uid, object);
      if (before === object) continue;
      expect(content(object)).not.toBe(content(before));
      expect(Number(object.metadata.resourceVersion)).toBeGreaterThan(
        Number(before.metadata.resourceVersion),
      );
    }
  });

  it('answers as an API server would', async () => {
    const reader = plain.readerAt(10);
    expect(await reader.now()).toBe(Date.parse('2026-03-10T20:10:00Z'));
    const pods = await reader.list({ kind: 'Pod', fields: { 'spec.nodeName': 'master-1' } });
    expect(pods.items).toEqual(listAt(plain, 'Pod', 10).filter((pod) => pod.spec.nodeName === 'master-1'));
    expect(await reader.list({ kind: 'Pod', namespace: 'empty' })).toEqual({ state: 'ready', items: [] });
  });

  it.each([
    [{}, { kind: 'Node', name: 'missing' }],
    [{}, { kind: 'VirtualMachineInstance', namespace: 'machines' }],
    [{}, { kind: 'MachineConfigNode', version: 'v1alpha1' }],
    [{ machineConfigNodes: 'v1alpha1' }, { kind: 'MachineConfigNode' }],
    [{ topology: 'hosted' }, { kind: 'MachineConfigPool' }],
  ])('on %j finds %j absent', (spec, query) => {
    expect(simulate({ seed: 1, ...spec }).answerAt(query, 0).state).toBe('absent');
  });

  it.each([
    [{ startTime: 'soon' }, /startTime/],
    [{ to: 'latest' }, /Not a version/],
    [{ pools: [{ name: 'master', nodes: 1 }] }, /reserved/],
    [{ pools: [{ name: 'worker', nodes: -1 }] }, /-1 nodes/],
    [{ fault: { name: 'gremlins' } }, /No fault is called gremlins/],
    [{ fault: { name: 'crash-loop', at: 2 } }, /from 0 to 1/],
    [{ topology: 'single-node', fault: { name: 'drain-blocked' } }, /has no node/],
  ])('refuses %j', (spec, cause) => {
    expect(() => simulate({ seed: 1, ...spec })).toThrow(cause);
  });

  it('pads nodes to about 9 kB, and fails a tenth of them', () => {
    const pools = [{ name: 'worker', nodes: 200, maxUnavailable: '20%' }];
    const large = simulate({ seed: 1, pools, paddedNodes: true, failTenth: true });
    const nodes = listAt(large, 'Node', large.milestones.poolsTargeted + 5);
    expect(nodes.filter((node) => annotationOf(node, 'state') === 'Degraded')).toHaveLength(20);
    expect(JSON.stringify(nodes).length / nodes.length / 1000).toBeCloseTo(9, 0);
  });
});

describe('healthy updates', () => {
  it('finish when their milestones say so', () => {
    for (const { simulation } of varied.filter(({ spec }) => spec.kind !== 'config-rollout')) {
      expect(looksFinished(simulation, simulation.milestones.finished - 0.01)).toBe(false);
      expect(looksFinished(simulation, simulation.milestones.finished)).toBe(true);
    }
  });

  it('finish no operator before every lower run level', () => {
    const levels = new Map(payloadOf('ha').map(({ name, level }) => [name, level]));
    for (const { spec, simulation } of varied.filter(({ spec }) => spec.kind === 'update')) {
      for (const minute of minutesOf(simulation)) {
        const levelsThatAre = (updated) =>
          listAt(simulation, 'ClusterOperator', minute)
            .filter(({ status }) => (status.versions[0].version === spec.to) === updated)
            .map(({ metadata }) => levels.get(metadata.name));
        expect(Math.max(...levelsThatAre(true))).toBeLessThanOrEqual(Math.min(...levelsThatAre(false)));
      }
    }
  });

  it.each([
    [undefined, 1],
    [3, 3],
    ['25%', 2],
    ['1%', 1],
  ])('with maxUnavailable %s take %i of 11 nodes at once', (maxUnavailable, most) => {
    const simulation = simulate({ seed: 2, pools: [{ name: 'worker', nodes: 11, maxUnavailable }] });
    const busy = minutesOf(simulation, 0.1).map((minute) => {
      const nodes = listAt(simulation, 'Node', minute).filter(
        (node) =>
          node.metadata.name.startsWith('worker') &&
          annotationOf(node, 'currentConfig') !== annotationOf(node, 'desiredConfig'),
      );
      expect(listAt(simulation, 'MachineConfigPool', minute)[1].status.unavailableMachineCount).toBe(
        nodes.length,
      );
      return nodes.length;
    });
    expect(Math.max(...busy)).toBe(most);
  });

  it('never have fewer healthy pods than a budget wants', () => {
    for (const { simulation } of varied) {
      const budgets = minutesOf(simulation, 0.5)
        .filter((minute) => minute > 1)
        .flatMap((minute) => listAt(simulation, 'PodDisruptionBudget', minute));
      expect(budgets.filter(({ status }) => status.currentHealthy < status.desiredHealthy)).toEqual([]);
    }
  });

  it("let the cluster's own percentage fall", () => {
    const percents = progressMessages(plain)
      .flatMap((message) => /(\d+)% complete/.exec(message)?.[1] ?? [])
      .map(Number);
    expect(percents.slice(percents.indexOf(85))).toEqual(expect.arrayContaining([2, 12]));
  });

  it('degrade etcd and close its guard budget while a master reboots', () => {
    const minute = minutesOf(plain, 0.1).find(
      (at) =>
        conditionOf(plain.answerAt({ kind: 'ClusterOperator', name: 'etcd' }, at).items[0], 'Degraded')
          .status === 'True',
    );
    const [budget] = plain.answerAt({ kind: 'PodDisruptionBudget', name: 'etcd-guard-pdb' }, minute).items;
    expect(minute).toBeGreaterThan(plain.milestones.poolsTargeted);
    expect(budget.status.disruptionsAllowed).toBe(0);
  });

  it('finish workers after the control plane', () => {
    const { controlPlaneDone } = plain.milestones;
    expect(versionCondition(plain, 'Progressing', controlPlaneDone).status).toBe('False');
    expect(conditionOf(listAt(plain, 'MachineConfigPool', controlPlaneDone)[1], 'Updating').status).toBe(
      'True',
    );
  });

  it.each([
    [{ networkMinutes: 45 }, 'network over 30 minutes', true],
    [{ daemonMinutes: 100 }, 'machine-config over 90 minutes', true],
    [{ networkMinutes: 45, reportsSlowOperators: false }, 'longer than expected', false],
  ])('with %j say "%s": %s', (spec, text, said) => {
    expect(progressMessages(simulate({ seed: 1, ...spec })).some((message) => message.includes(text))).toBe(
      said,
    );
  });

  it("reset the version operator's clocks when it restarts", () => {
    const simulation = simulate({ seed: 1, daemonMinutes: 100 });
    const { poolsTargeted, controlPlaneDone } = simulation.milestones;
    expect(versionCondition(simulation, 'Failing', poolsTargeted).status).toBe('Unknown');
    expect(versionCondition(simulation, 'Failing', controlPlaneDone - 0.35).status).toBe('False');
  });
});
