// What the real version operator and machine config controllers were recorded doing.
import { describe, expect, it } from 'vitest';
import { simulate } from './simulate';
import {
  annotationOf,
  conditionOf,
  listAt,
  looksFinished,
  minutesOf,
  versionCondition,
} from './testing/reading';

const objectAt = (simulation, kind, name, minute) => simulation.answerAt({ kind, name }, minute).items[0];
const versionsAt = (simulation, name, minute) =>
  Object.fromEntries(
    objectAt(simulation, 'ClusterOperator', name, minute).status.versions.map((entry) => [
      entry.name,
      entry.version,
    ]),
  );
const waitingWorkers = (simulation, minute) =>
  listAt(simulation, 'Node', minute)
    .filter((node) => node.metadata.name.startsWith('worker'))
    .filter(
      (node) =>
        annotationOf(node, 'desiredConfig') ===
        annotationOf(objectAt(simulation, 'Node', 'worker-0', 0), 'currentConfig'),
    )
    .map(({ metadata }) => metadata.name);

describe('the version operator', () => {
  it('waits for an operand whose operator already reports the new version', () => {
    const simulation = simulate({ seed: 7 });
    const minute = minutesOf(simulation, 0.5).find(
      (at) => versionsAt(simulation, 'openshift-apiserver', at).operator === '4.21.3',
    );
    expect(versionsAt(simulation, 'openshift-apiserver', minute)['openshift-apiserver']).toBe('4.20.8');
    expect(versionCondition(simulation, 'Progressing', minute).message).toContain('openshift-apiserver');
    expect(versionsAt(simulation, 'kube-apiserver', 5)).toEqual({
      operator: '4.20.8',
      'kube-apiserver': '1.33.5',
      'raw-internal': '4.21.3',
    });
  });

  it('fails at once for a degraded operator only while another is updating', () => {
    const simulation = simulate({ seed: 7, fault: { name: 'operator-degraded', on: 'insights' } });
    const after = (minutes) =>
      ['Failing', 'Progressing'].map((type) =>
        versionCondition(simulation, type, simulation.faultStart + minutes),
      );
    expect(after(0.1)).toMatchObject([
      { status: 'True', reason: 'ClusterOperatorDegraded' },
      { reason: 'MultipleErrors' },
    ]);
    expect(after(20)).toMatchObject([{ status: 'False' }, { reason: 'ClusterOperatorDegraded' }]);
    expect(after(41)[1].message).toContain('wait has exceeded 40 minutes');
  });

  it('completes without an operator whose Deployment and ClusterOperator are overridden', () => {
    const simulation = simulate({ seed: 7, unmanagedOperator: 'monitoring' });
    expect(looksFinished(simulation, simulation.minutes)).toBe(true);
    expect(versionsAt(simulation, 'monitoring', simulation.minutes).operator).toBe('4.20.8');
    expect(versionCondition(simulation, 'Upgradeable', 20).reason).toBe('MultipleReasons');
  });
});

describe('a pool', () => {
  it('passes over a cordoned node, and then stands on it', () => {
    const pools = [{ name: 'worker', nodes: 4, maxUnavailable: 2 }];
    const simulation = simulate({ seed: 7, pools, fault: { name: 'cordoned-node-skipped' } });
    expect(waitingWorkers(simulation, simulation.minutes)).toEqual(['worker-3']);
  });

  it('starts no node while maxUnavailable is quoted, and no condition says so', () => {
    const pools = [{ name: 'worker', nodes: 2, maxUnavailable: 2 }];
    const simulation = simulate({ seed: 7, pools, fault: { name: 'quoted-max-unavailable' } });
    const pool = objectAt(simulation, 'MachineConfigPool', 'worker', simulation.minutes);
    expect([pool.spec.maxUnavailable, conditionOf(pool, 'Degraded').status]).toEqual(['2', 'False']);
    expect(waitingWorkers(simulation, simulation.minutes)).toHaveLength(2);
  });

  it('goes on past a node that failed before its cordon', () => {
    const pools = [{ name: 'worker', nodes: 5, maxUnavailable: 2 }];
    const simulation = simulate({ seed: 7, pools, fault: { name: 'failed-node', on: 'worker', at: 0 } });
    expect(objectAt(simulation, 'MachineConfigPool', 'worker', simulation.minutes).status).toMatchObject({
      updatedMachineCount: 4,
      degradedMachineCount: 1,
      unavailableMachineCount: 0,
    });
  });

  it('finishes the node in flight when it is paused, and starts no other until it is resumed', () => {
    const simulation = simulate({
      seed: 7,
      pools: [{ name: 'worker', nodes: 3, pause: { after: 2, lasts: 30 } }],
    });
    const { poolsTargeted } = simulation.milestones;
    expect(objectAt(simulation, 'MachineConfigPool', 'worker', poolsTargeted + 31)).toMatchObject({
      spec: { paused: true },
      status: { updatedMachineCount: 1, unavailableMachineCount: 0 },
    });
    expect(waitingWorkers(simulation, poolsTargeted + 33)).toEqual(['worker-2']);
    expect(looksFinished(simulation, simulation.minutes)).toBe(true);
  });

  it("has its build's labels on the Job, and not on the pod", () => {
    const simulation = simulate({ seed: 7, pools: [{ name: 'worker', nodes: 2, layered: true }] });
    const labelled = simulation
      .objectsAt(simulation.milestones.poolsTargeted + 2)
      .filter(({ metadata }) => metadata.name.startsWith('build-'))
      .map(({ kind, metadata }) => [
        kind,
        Object.keys(metadata.labels).some((key) => key.startsWith('machineconf')),
      ]);
    expect(Object.fromEntries(labelled)).toEqual({ Job: true, Pod: false });
  });

  it('still dates the end of its last update, after that of the control plane', () => {
    const idle = simulate({ seed: 7, kind: 'idle' });
    const { controlPlaneDone, finished } = simulate({ seed: 7 }).milestones;
    const completed = listAt(idle, 'ClusterVersion', 0)[0].status.history[0].completionTime;
    const updated = conditionOf(
      objectAt(idle, 'MachineConfigPool', 'worker', 0),
      'Updated',
    ).lastTransitionTime;
    expect((Date.parse(updated) - Date.parse(completed)) / 60_000).toBeCloseTo(
      finished - controlPlaneDone,
      1,
    );
  });
});

it('a node stays Degraded through its reboot after a drain that timed out', () => {
  const simulation = simulate({ seed: 7, fault: { name: 'drain-blocked', at: 0, lasts: 70 } });
  const nodeAt = (minute) => objectAt(simulation, 'Node', 'worker-0', minute);
  const rebooting = nodeAt(simulation.recovered - 1);
  expect([annotationOf(rebooting, 'state'), conditionOf(rebooting, 'Ready').status]).toEqual([
    'Degraded',
    'Unknown',
  ]);
  expect(annotationOf(nodeAt(simulation.recovered), 'state')).toBe('Done');
});

it("a crashing container is not its pod's first", () => {
  const simulation = simulate({ seed: 7, fault: { name: 'crash-loop' } });
  const pod = objectAt(
    simulation,
    'Pod',
    simulation.culprits[1].slice('Pod/'.length),
    simulation.faultStart + 5,
  );
  expect(pod.status.containerStatuses.map(({ ready }) => ready)).toEqual([true, false]);
});

it('applications are shared out over the workers, with as many blocking budgets as asked', () => {
  const simulation = simulate({
    seed: 1,
    kind: 'idle',
    applications: { pods: 500, budgets: 20, blocking: 3 },
  });
  const ofTeams = (kind) =>
    listAt(simulation, kind, 0).filter(({ metadata }) => metadata.namespace.startsWith('team-'));
  expect(ofTeams('Pod')).toHaveLength(500);
  expect(new Set(ofTeams('Pod').map(({ spec }) => spec.nodeName)).size).toBe(6);
  expect(ofTeams('PodDisruptionBudget').filter(({ status }) => status.disruptionsAllowed === 0)).toHaveLength(
    3,
  );
  expect(
    simulation.answerAt({ kind: 'Pod', labels: { matchLabels: { app: 'app-7' } } }, 0).items,
  ).toHaveLength(25);
});
