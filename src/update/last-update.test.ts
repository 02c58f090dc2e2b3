import { describe, expect, it } from 'vitest';
import { atWorkers, idle } from '../assessment/testing/clusters';
import { ago, NOW, object } from '../assessment/testing/objects';
import { NEW, OLD, type TestCluster } from '../assessment/testing/test-cluster';
import { MINUTE } from '../shared/time';
import { nextUpdateEstimate } from './estimate';
import { finishedUpdates } from './history';
import { lastUpdateRecord } from './last-update';

const at = (minutes: number) => NOW - minutes * MINUTE;
const recordOf = async (cluster: TestCluster) => lastUpdateRecord((await cluster.diagnose()).update);

/** It began 1020 minutes ago. The pools started at 1000, the control plane ended at 975 and the workers at 940. */
const finished = () =>
  atWorkers(1000)
    .edit('ClusterVersion', 'version', ({ status }) => (status!.history![0]!.completionTime = ago(975)))
    .done('worker-0', 985)
    .done('worker-1', 955)
    .done('worker-2', 941)
    .edit('MachineConfigPool', 'worker', ({ status, spec }) => (status!.configuration = spec!.configuration))
    .poolSays('worker', 'Updating=False', { minutes: 940 })
    .poolSays('worker', 'Updated=True', { minutes: 940 });

const rebooted = (cluster: TestCluster, ...nodes: [string, number][]) => {
  for (const [name, minutes] of nodes)
    cluster.nodeSays(name, 'Ready=True', { minutes }).poolSays('worker', 'Updated=True', { minutes });
  return cluster;
};

it('ends with the last worker, and keeps the timeline, the slowest parts and the software', async () => {
  const record = await recordOf(
    finished()
      .operatorSays('etcd', 'Progressing=False', { minutes: 1014 })
      .operatorSays('dns', 'Progressing=False', { minutes: 950 })
      .edit('Node', 'worker-0', ({ status }) => (status!.nodeInfo = { osImage: 'new' })),
  );
  expect(record).toMatchObject({
    from: OLD,
    to: NEW,
    startedAt: at(1020),
    controlPlaneFinishedAt: at(975),
    finishedAt: at(940),
  });
  expect(record!.timeline.at(-1)).toMatchObject({ pool: 'worker', startedAt: at(1000), endedAt: at(940) });
  expect(record!.nodes.slowest.slice(0, 2)).toEqual([
    { name: 'worker-1', minutes: 30 },
    { name: 'worker-0', minutes: 15 },
  ]);
  expect(record!.operators.slowest.map(({ name }) => name)).not.toContain('dns');
  expect(record!.software.map(({ pool, before }) => [pool, before])).toEqual([
    ['master', undefined],
    ['worker', undefined],
  ]);
});

it('times an operator from the end of the level below', async () => {
  const cluster = finished();
  for (const [name, minutes] of Object.entries({
    'config-operator': 1019,
    etcd: 1015,
    'kube-apiserver': 1006,
  }))
    cluster.operatorSays(name, 'Progressing=False', { minutes });
  expect((await recordOf(cluster))!.operators.slowest[0]).toEqual({ name: 'kube-apiserver', minutes: 13 });
});

describe.each([
  ['with MachineConfigs', finished],
  ['without MachineConfigs', () => finished().without('MachineConfig')],
])('the finish time, %s,', (_name, start) => {
  const finishOf = async (cluster: TestCluster) => (await recordOf(cluster))!.finishedAt;

  it("is the pool's", async () => {
    expect(await finishOf(start())).toBe(at(940));
  });

  it("is the last node's after a later cordon or scale-up", async () => {
    const cluster = start().poolSays('worker', 'Updated=True', { minutes: 20 });
    expect(await finishOf(cluster)).toBe(at(941));
    cluster.addNode('worker-3').done('worker-3', 20).get('Node', 'worker-3').metadata.creationTimestamp =
      ago(22);
    expect(await finishOf(cluster)).toBe(at(941));
  });

  it('is unknown after a later reboot', async () => {
    expect(await finishOf(rebooted(start(), ['worker-1', 300]))).toBeUndefined();
  });

  it('is unknown after a config rollout, even one that followed at once', async () => {
    const later = object('MachineConfig', 'rendered-worker-later', {}, 935);
    later.metadata.annotations = start().get('MachineConfig', 'rendered-worker-new').metadata.annotations;
    const configuration = { name: later.metadata.name };
    const cluster = rebooted(start(), ['worker-0', 930], ['worker-1', 925], ['worker-2', 920])
      .add(later)
      .poolSpec('worker', { configuration })
      .edit('MachineConfigPool', 'worker', ({ status }) => (status!.configuration = configuration));
    for (const name of ['worker-0', 'worker-1', 'worker-2'])
      cluster.annotate(name, { currentConfig: configuration.name, desiredConfig: configuration.name });
    expect(await finishOf(cluster)).toBeUndefined();
  });
});

it('counts neither an installation nor an update whose workers are still at it', async () => {
  expect(await recordOf(idle())).toBeUndefined();
  const { update } = await atWorkers(10).diagnose();
  expect(lastUpdateRecord(update)).toBeUndefined();
  expect(finishedUpdates(update).map(({ outcome }) => outcome)).toEqual(['installed']);
});

it('expects the workers to take as long as they did last time', async () => {
  const { pools } = nextUpdateEstimate((await finished().diagnose()).update);
  expect(pools[1]).toEqual({ name: 'worker', minutes: 66, paused: false });
});
