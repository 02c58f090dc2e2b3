import { describe, expect, it } from 'vitest';
import type { HistoryEntry } from '../cluster/objects';
import { atOperator, atWorkers, idle } from '../assessment/testing/clusters';
import { ago } from '../assessment/testing/objects';
import { NEW, OLD, type TestCluster } from '../assessment/testing/test-cluster';
import { pastUpdates } from './history';
import { typicalDuration } from './pace';

const estimateOf = async (cluster: TestCluster) => (await cluster.diagnose()).estimate!;

const took = (minutes: number, index: number): HistoryEntry => ({
  state: 'Completed',
  version: index === 0 ? OLD : `4.19.${50 - index}`,
  startedTime: ago(10_000 * (index + 1) + minutes),
  completionTime: ago(10_000 * (index + 1)),
});

const requestedAfter = (...entries: HistoryEntry[]) =>
  idle()
    .request(NEW)
    .edit('ClusterVersion', 'version', ({ status }) => status!.history!.unshift(...entries));

describe('the typical duration', () => {
  it.each([
    [75, 'the default, with no history', []],
    [40, 'a single ordinary update', [40]],
    [75, 'the default, not a single update that was stuck', [900]],
    [60, 'untouched by outliers, even the newest', [3000, 55, 60, 900, 65]],
    [300, 'long on a cluster whose updates all are', [290, 300, 310]],
    [50, 'from the recent updates only', [...Array<number>(10).fill(50), ...Array<number>(30).fill(100)]],
  ])('is %i: %s', (expected, _why, durations) => {
    expect(typicalDuration(durations, 75)).toBe(expected);
  });
});

describe('the time left', () => {
  it("starts from this cluster's history, in a range of at most 2.5 times", async () => {
    const { minMinutes, likelyMinutes, maxMinutes } = await estimateOf(
      requestedAfter(...[120, 125, 900, 115].map(took)),
    );
    expect(likelyMinutes).toBe(120);
    expect(maxMinutes / minMinutes).toBeLessThanOrEqual(2.5);
  });

  it('leaves out the installation and abandoned updates', async () => {
    const abandoned = { ...took(5, 1), state: 'Partial' };
    expect((await estimateOf(requestedAfter(took(100, 0), abandoned, took(100, 2)))).likelyMinutes).toBe(100);
    expect((await estimateOf(requestedAfter())).likelyMinutes).toBeGreaterThan(60);
  });

  it('includes workers, but not those of a paused pool', async () => {
    const cluster = atOperator('dns', 1, { workers: 30 });
    const whole = await estimateOf(cluster);
    expect(whole.likelyMinutes).toBeGreaterThan(whole.controlPlaneMinutes! + 100);
    const paused = await estimateOf(cluster.poolSpec('worker', { paused: true }));
    expect(paused.likelyMinutes).toBe(Math.round(paused.controlPlaneMinutes!));
  });

  it('leaves out the waiting nodes of a pool that is paused while a node drains', async () => {
    const cluster = atWorkers(2, { workers: 10 })
      .draining('worker-0', 1)
      .poolSpec('worker', { paused: true });
    expect((await estimateOf(cluster)).likelyMinutes).toBeLessThan(6);
  });

  it('is not given while a pool can start no node', async () => {
    const cordoned = atWorkers(9)
      .poolSpec('worker', { maxUnavailable: 2 })
      .done('worker-0', 1)
      .done('worker-1', 1);
    expect(await estimateOf(cordoned.cordoned('worker-2', 1))).toBeUndefined();
    expect(await estimateOf(atWorkers(1).poolSpec('worker', { maxUnavailable: '2' }))).toBeUndefined();
  });

  it("follows how long this update's nodes have taken", async () => {
    const cluster = atWorkers(61, { workers: 8 })
      .done('worker-0', 46)
      .done('worker-1', 31)
      .done('worker-2', 16)
      .done('worker-3', 1);
    expect((await estimateOf(cluster)).likelyMinutes).toSatisfy(
      (minutes: number) => minutes > 52 && minutes <= 60,
    );
  });

  it('is not blown up by a stall that has cleared', async () => {
    const cluster = atOperator('dns', 1).edit(
      'ClusterVersion',
      'version',
      ({ status }) => (status!.history![0]!.startedTime = ago(53 * 60)),
    );
    expect((await estimateOf(cluster)).likelyMinutes).toBeLessThan(90);
  });

  it('suggests a higher maxUnavailable only for workers, and only where it saves real time', async () => {
    const large = await estimateOf(atOperator('dns', 1, { workers: 30 }));
    expect(large.pools.get('worker')!.speedUp).toEqual({ maxUnavailable: 2, savedMinutes: 90 });
    expect(large.pools.get('master')!.speedUp).toBeUndefined();
    expect((await estimateOf(atOperator('dns', 1))).pools.get('worker')!.speedUp).toBeUndefined();
  });
});

it('labels past updates, and gives an abandoned one no duration', () => {
  const history: HistoryEntry[] = [
    { state: 'Partial', version: '4' },
    { ...took(20, 0), version: '3', image: 'r@sha256:multi' },
    {
      ...took(70, 1),
      version: '3',
      image: 'r@sha256:single',
      acceptedRisks: 'Forced through blocking failures: no',
    },
    { ...took(5, 2), version: '2', state: 'Partial' },
    { ...took(30, 3), version: '1' },
  ];
  expect(pastUpdates({ metadata: { name: 'version' }, status: { history } })).toMatchObject([
    { to: '3', multiArch: true, forced: false, minutes: 20 },
    { from: '1', to: '3', multiArch: false, forced: true },
    { to: '2', outcome: 'abandoned', minutes: undefined },
    { to: '1', outcome: 'installed' },
  ]);
});
