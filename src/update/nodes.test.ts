import { describe, expect, it } from 'vitest';
import { atOperator, atWorkers, idle } from '../assessment/testing/clusters';
import { ago, condition, NOW, object } from '../assessment/testing/objects';
import { NEW, OLD, type TestCluster } from '../assessment/testing/test-cluster';
import type { MachineConfigPool } from '../cluster/objects';
import { POOLS } from '../cluster/queries';
import { read, snapshotOf } from '../cluster/snapshot';
import { readNodes } from '../diagnosis/detect/node/evidence';
import { MINUTE } from '../shared/time';
import { nodeSteps } from './node-steps';
import { unavailableCount } from './nodes';
import { likelyNext } from './pools';
import { updateOf } from './read-update';

async function worker(cluster: TestCluster, name = 'worker-0') {
  const diagnosis = await cluster.diagnose();
  const { update } = diagnosis;
  const node = update.nodes.find((candidate) => candidate.name === name)!;
  const steps = nodeSteps(node, update, readNodes(diagnosis).get(name)?.records).map(
    ({ id, state, startedAt }) => [id, state, startedAt && (NOW - startedAt) / MINUTE],
  );
  return { ...node, steps };
}

describe.each([
  ['with MachineConfigs', (cluster: TestCluster) => cluster],
  ['without MachineConfigs', (cluster: TestCluster) => cluster.without('MachineConfig')],
])('the phase of a node, %s,', (_name, reading) => {
  it.each<[string, (cluster: TestCluster) => TestCluster]>([
    ['waiting', (cluster) => cluster],
    ['paused', (cluster) => cluster.poolSpec('worker', { paused: true })],
    ['draining', (cluster) => cluster.draining('worker-0', 1)],
    ['applying', (cluster) => cluster.applying('worker-0', 1)],
    ['rebooting', (cluster) => cluster.rebooting('worker-0', 1)],
    [
      'finishing',
      (cluster) =>
        cluster
          .applying('worker-0', 1)
          .annotate('worker-0', { desiredDrain: 'uncordon-rendered-worker-new' }),
    ],
    ['done', (cluster) => cluster.done('worker-0', 1)],
    ['failed', (cluster) => cluster.draining('worker-0', 1).failed('worker-0', 'no', 1)],
    ['unknown', (cluster) => cluster.edit('Node', 'worker-0', ({ metadata }) => (metadata.annotations = {}))],
    [
      'unmanaged',
      (cluster) =>
        cluster.edit(
          'Node',
          'worker-0',
          ({ metadata }) => (metadata.labels!['kubernetes.io/os'] = 'windows'),
        ),
    ],
  ])('is %s', async (phase, arrange) => {
    expect((await worker(reading(arrange(atWorkers(10))))).phase).toBe(phase);
  });

  it('is waiting early in an update, though its pool says Updated', async () => {
    expect((await worker(reading(atOperator('dns', 3)))).phase).toBe('waiting');
  });

  it('is done when the cluster is idle', async () => {
    expect((await worker(reading(idle()))).phase).toBe('done');
  });
});

it("takes a node's version from the config that it runs", async () => {
  const cluster = atWorkers(10).done('worker-1', 1);
  expect([(await worker(cluster)).version, (await worker(cluster, 'worker-1')).version]).toEqual([OLD, NEW]);
  expect((await worker(cluster.without('MachineConfig'))).version).toBeUndefined();
});

describe("a node's steps", () => {
  it('have no time where nothing records one', async () => {
    expect((await worker(atWorkers(10).draining('worker-0'))).steps).toEqual([
      ['cordon', 'done', undefined],
      ['drain', 'running', undefined],
      ['apply', 'pending', undefined],
      ['reboot', 'pending', undefined],
      ['uncordon', 'pending', undefined],
    ]);
  });

  it('take their times from the MachineConfigNode, but not from steps that it has reset', async () => {
    const conditions = [
      condition('Cordoned=True', { minutes: 6 }),
      condition('AppliedFilesAndOS=Unknown', { minutes: 3 }),
      condition('RebootedNode=False', { minutes: 1 }),
    ];
    const { steps } = await worker(
      atWorkers(10)
        .applying('worker-0')
        .add(object('MachineConfigNode', 'worker-0', { status: { conditions } })),
    );
    expect(steps.slice(0, 4)).toEqual([
      ['cordon', 'done', 6],
      ['drain', 'done', 6],
      ['apply', 'running', 3],
      ['reboot', 'pending', undefined],
    ]);
  });

  it('take them from events otherwise, but not from those of an earlier update', async () => {
    const event = (reason: string, minutes: number) =>
      object('Event', `openshift-machine-config-operator/${reason}${minutes}`, {
        reason,
        involvedObject: { name: 'worker-0' },
        lastTimestamp: ago(minutes),
      });
    const { steps } = await worker(
      atWorkers(10).draining('worker-0').add(event('Cordon', 500), event('Cordon', 5), event('Drain', 4)),
    );
    expect(steps.slice(0, 2)).toEqual([
      ['cordon', 'done', 5],
      ['drain', 'running', 4],
    ]);
  });

  it('have not begun on a node that failed its checks', async () => {
    const { steps } = await worker(atWorkers(10).failed('worker-0', 'no', 1));
    expect(new Set(steps.map(([, state]) => state))).toEqual(new Set(['pending']));
  });

  it('show where a failed node stopped', async () => {
    expect(
      (await worker(atWorkers(10).applying('worker-0', 5).failed('worker-0', 'no', 1))).steps[2]!.slice(0, 2),
    ).toEqual(['apply', 'failed']);
  });
});

it('expects the next nodes by zone, oldest first', async () => {
  const cluster = atWorkers(10, { workers: 4 }).poolSpec('worker', { maxUnavailable: 3 });
  const place = (name: string, zone: string, age: number) =>
    cluster.edit('Node', name, ({ metadata }) =>
      Object.assign(metadata, {
        creationTimestamp: ago(age),
        labels: { ...metadata.labels, 'topology.kubernetes.io/zone': zone },
      }),
    );
  place('worker-1', 'b', 900);
  place('worker-2', 'a', 700);
  place('worker-3', 'a', 800);
  const { update } = await cluster.diagnose();
  expect(likelyNext(update.pools[1]!).map(({ name }) => name)).toEqual(['worker-3', 'worker-2', 'worker-1']);
});

it('never expects a cordoned or unready node next', async () => {
  const cluster = atWorkers(10)
    .poolSpec('worker', { maxUnavailable: 3 })
    .cordoned('worker-0')
    .down('worker-1', 1);
  expect(likelyNext((await cluster.diagnose()).update.pools[1]!).map(({ name }) => name)).toEqual([
    'worker-2',
  ]);
});

it('follows a node that has got past the failure for which it is still marked', async () => {
  const timedOut = (cluster: TestCluster) =>
    worker(cluster.failed('worker-0', 'failed to drain node: worker-0 after 1 hour', 5));
  expect((await timedOut(atWorkers(70).draining('worker-0', 65))).phase).toBe('failed');
  expect((await timedOut(atWorkers(70).applying('worker-0', 65))).phase).toBe('applying');
  expect((await timedOut(atWorkers(70).rebooting('worker-0', 1))).phase).toBe('rebooting');
});

it('counts a failed node twice only if it is also cordoned', async () => {
  const cluster = atWorkers(10).failed('worker-0', 'no', 1);
  expect(unavailableCount(await worker(cluster))).toBe(1);
  expect(unavailableCount(await worker(cluster.cordoned('worker-0')))).toBe(2);
});

it('keeps the status of an unchanged node, until its pool changes what the status depends on', async () => {
  const { snapshot } = await atWorkers(10).diagnose();
  const withPools = (change: (pool: MachineConfigPool) => MachineConfigPool) => {
    const pools = read(snapshot, POOLS);
    const changed = snapshotOf([
      ...snapshot.values(),
      { ...pools, query: POOLS, items: pools.items.map(change) },
    ]);
    return updateOf(changed).nodes.find(({ name }) => name === 'worker-0');
  };
  const before = withPools((pool) => pool);
  expect(before?.phase).toBe('waiting');
  expect(withPools((pool) => ({ ...pool, status: { ...pool.status, updatedMachineCount: 1 } }))).toBe(before);
  expect(withPools((pool) => ({ ...pool, spec: { ...pool.spec, paused: true } }))?.phase).toBe('paused');
});
