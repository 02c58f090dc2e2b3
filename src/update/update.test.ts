import { describe, expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers, idle, names } from '../assessment/testing/clusters';
import { ago, object } from '../assessment/testing/objects';
import { NEW, OLD, type TestCluster } from '../assessment/testing/test-cluster';
import { toReport } from '../report/update-report';

const reportOf = async (cluster: TestCluster) => toReport(await cluster.assess());

function render(
  cluster: TestCluster,
  name: string,
  version: string,
  minutes: number,
  osImageURL = `example.com/os:${version}`,
) {
  const config = object('MachineConfig', name, { spec: { osImageURL } }, minutes);
  config.metadata.annotations = { 'machineconfiguration.openshift.io/release-image-version': version };
  const pool = name.split('-')[1]!;
  return cluster.add(config).poolSpec(pool, { configuration: { name } });
}

/** A migration that began 10 minutes ago. */
function migration(state = 'Partial') {
  const entry = { version: OLD, image: 'example.com/release@sha256:multi' };
  return idle()
    .versionSpec({ desiredUpdate: { version: OLD, architecture: 'Multi' } })
    .edit('ClusterVersion', 'version', ({ status }) => {
      status!.desired = entry;
      status!.history!.unshift({
        ...entry,
        state,
        startedTime: ago(10),
        completionTime: state === 'Partial' ? null : ago(1),
      });
    });
}

describe('the kind and stage', () => {
  it.each([
    ['none', 'none', idle()],
    ['update', 'release', idle().request(NEW)],
    ['update', 'operators', atOperator('machine-config', 1)],
    ['update', 'control-plane-nodes', atMasters(5)],
    ['update', 'worker-nodes', atWorkers(5)],
    ['multi-arch', 'operators', migration()],
    ['config-rollout', 'worker-nodes', render(idle(), 'rendered-worker-new', OLD, 2)],
  ])('are %s and %s', async (kind, stage, cluster) => {
    expect(await reportOf(cluster)).toMatchObject({ kind, stage });
  });

  it('describe the earlier update while it runs, with the new request beside it', async () => {
    expect(await reportOf(atWorkers(5).request('4.21.0'))).toMatchObject({
      stage: 'worker-nodes',
      to: NEW,
      requested: '4.21.0',
    });
  });

  it('describe the new request when only paused workers are left of the earlier update', async () => {
    const cluster = atWorkers(5).poolSpec('worker', { paused: true }).request('4.21.0');
    expect(await reportOf(cluster)).toMatchObject({ stage: 'release', from: NEW, to: '4.21.0' });
  });

  it('stay idle when the same release is applied again, or a node joins', async () => {
    const cluster = idle().versionSays('Progressing=True', { message: `Working towards ${OLD}` });
    cluster.edit('Node', 'worker-2', ({ metadata }) => (metadata.annotations = {}));
    expect(await reportOf(cluster)).toMatchObject({ kind: 'none', verdict: 'idle' });
  });

  it('tell a later rollout from the update without MachineConfigs, by when the pool last was whole', async () => {
    const cluster = atWorkers(30).without('MachineConfig');
    expect((await reportOf(cluster)).kind).toBe('update');
    expect((await reportOf(cluster.poolSays('worker', 'Updated=False', { minutes: 2 }))).kind).toBe(
      'config-rollout',
    );
  });
});

describe('a migration', () => {
  it('counts a node only on a config that is new and has another OS image', async () => {
    const on = async (osImage: string) =>
      (await reportOf(render(migration(), 'rendered-worker-new', OLD, 5, osImage).done('worker-0', 1)))
        .pools[1]!.done;
    expect([await on(`example.com/os:${OLD}`), await on('example.com/os:multi')]).toEqual([0, 1]);
  });

  it('goes on after an older cluster has declared it complete', async () => {
    const report = await reportOf(migration('Completed'));
    expect(report).toMatchObject({ kind: 'multi-arch', verdict: 'progressing' });
    expect(report.percent).toBeLessThan(50);
  });
});

describe('the percent', () => {
  const percentOf = async (cluster: TestCluster) => (await cluster.diagnose()).percent!;

  it('is about two thirds, not 97, when only machine-config is left', async () => {
    expect(await percentOf(atOperator('machine-config', 1))).toSatisfy(
      (percent: number) => percent > 55 && percent < 75,
    );
  });

  it('is below 100 with 199 of 200 nodes done', async () => {
    const cluster = atWorkers(60, { workers: 200 }).poolSpec('worker', { maxUnavailable: '50%' });
    for (const name of names('worker', 199)) cluster.done(name, 5);
    expect(await percentOf(cluster)).toBe(99);
  });

  it('gives a pool less weight when it takes more nodes at once', async () => {
    const withLimit = (maxUnavailable: number) =>
      percentOf(atWorkers(1, { workers: 30 }).poolSpec('worker', { maxUnavailable }));
    expect(await withLimit(10)).toBeGreaterThan((await withLimit(1)) + 20);
  });

  it('keeps a node counted that fails, or rolls again, after it has the release', async () => {
    const cluster = atWorkers(30).done('worker-0', 10);
    const before = await percentOf(cluster);
    render(cluster, 'rendered-worker-newer', NEW, 1).annotate('worker-0', {
      desiredConfig: 'rendered-worker-newer',
      state: 'Working',
    });
    expect(await percentOf(cluster)).toBe(before);
    expect(await percentOf(cluster.annotate('worker-0', { state: 'Degraded' }))).toBe(before);
  });

  it('gives no credit for a rollout of the old release', async () => {
    const rolling = render(atOperator('dns', 1, { workers: 9 }), 'rendered-worker-new', OLD, 5)
      .applying('worker-0', 1)
      .done('worker-1', 1);
    expect(await percentOf(rolling)).toBe(await percentOf(atOperator('dns', 1, { workers: 9 })));
  });
});
