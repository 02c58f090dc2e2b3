import { describe, expect, it } from 'vitest';
import { english } from '../../../standalone/english';
import { assess } from '../assess';
import { idle, withOffers } from '../testing/clusters';
import { hosted } from '../testing/hosted-clusters';
import { budget, NOW, object, pod } from '../testing/objects';
import type { TestCluster } from '../testing/test-cluster';

const answer = async (cluster: TestCluster, target: string) =>
  assess(await cluster.snapshot(), NOW, english, { target }).nextUpdate;

const at = (version: string, size?: { workers: number }) =>
  idle(size)
    .without('MachineConfig')
    .edit('ClusterVersion', 'version', ({ status }) => {
      status.desired.version = status.history[0].version = version;
    });

function withKubelets(cluster: TestCluster, kubeletVersion: string) {
  for (const name of ['worker-0', 'worker-1', 'worker-2'])
    cluster.get('Node', name).status.nodeInfo = { kubeletVersion };
  return cluster;
}

const pausedAt = (version: string, kubelet: string) =>
  withKubelets(at(version).poolSpec('worker', { paused: true }), kubelet);

/** Such as "pause, 4.21, 4.22, resume". */
async function way(cluster: TestCluster, target: string) {
  const { plan } = await answer(cluster, target);
  return plan?.hops
    .flatMap(({ pauseBefore, to, resumeAfter }) => [
      ...pauseBefore.map(() => 'pause'),
      to,
      ...resumeAfter.map(() => 'resume'),
    ])
    .join(', ');
}

const blockersByHop = async (cluster: TestCluster, target: string) =>
  (await answer(cluster, target)).plan.hops.map(({ findings }) => findings.map(({ title }) => title));

describe('the way', () => {
  it.each([
    ['4.20.8', '4.22', 'pause, 4.21, 4.22, resume'],
    ['4.20.8', '4.22.4', 'pause, 4.21, 4.22.4, resume'],
    ['4.19.3', '4.21', '4.20, 4.21'],
    ['4.19.3', '4.22', '4.20, pause, 4.21, 4.22, resume'],
    ['4.20.8', '5.0', 'pause, 4.21, 4.22, resume, 5.0'],
    ['4.21.2', '5.0', '4.22, 5.0'],
    ['4.21.2', '4.23', '4.22, 4.23'],
    ['4.22.5', '5.1', 'pause, 5.0, 5.1, resume'],
    ['4.22.5', '5.2', 'pause, 5.0, 5.1, 5.2, resume'],
    ['4.20.8', '4.21', undefined],
    ['4.22.5', '4.24', undefined],
    ['4.18.1', '4.22', undefined],
  ])('from %s to %s is %s', async (version, target, expected) => {
    expect(await way(at(version), target)).toBe(expected);
  });

  it('starts with the newest recommended offer, and stays blocked', async () => {
    expect(await answer(withOffers(), '4.22')).toMatchObject({
      state: 'blocked',
      summary: 'Blockers: 1. It takes 2 updates, and the first is to 4.21.3.',
    });
  });

  it('pauses nothing that is paused, or has no nodes', async () => {
    expect(await way(pausedAt('4.20.8', 'v1.33.1'), '4.22')).toBe('4.21, 4.22, resume');
    expect(await way(at('4.20.8', { workers: 0 }), '4.22')).toBe('4.21, 4.22');
  });

  it('warns of the update dialog at each hop with paused workers', async () => {
    const { plan } = await answer(at('4.20.8'), '5.0');
    const warns = plan.hops.map(({ steps }) => steps.some(({ text }) => text.includes('update dialog')));
    expect(warns).toEqual([true, true, false]);
    expect(plan.hops.map(({ steps }) => steps.flatMap(({ action }) => action ?? []))).toEqual([
      ['pause-pool', 'change-configuration'],
      ['change-configuration', 'resume-pool'],
      ['change-configuration'],
    ]);
  });

  it("updates a hosted cluster's NodePools last, or before they lag too far", async () => {
    const nodePoolSteps = async (kubelet: string) => {
      const { plan } = await answer(hosted(withKubelets(at('4.20.8'), kubelet)), '4.22');
      expect(plan.hops.flatMap(({ steps }) => steps.flatMap(({ command }) => command ?? []))).toEqual([]);
      return plan.hops.map(({ steps }) => steps.some(({ text }) => text.includes('each NodePool')));
    };
    expect(await nodePoolSteps('v1.33.1')).toEqual([false, true]);
    expect(await nodePoolSteps('v1.31.1')).toEqual([true, true]);
  });

  it('takes each control plane update, and the workers once', async () => {
    const { plan, estimate } = await answer(idle({ workers: 12 }), '4.22');
    const { controlPlaneMinutes, pools } = estimate;
    const workers = pools.find(({ name }) => name === 'worker').minutes;
    expect(plan.hops.map(({ minutes }) => minutes)).toEqual([
      controlPlaneMinutes,
      controlPlaneMinutes + workers,
    ]);
    expect(plan.estimate.likelyMinutes).toBe(2 * controlPlaneMinutes + workers);
  });

  it('gives no time where the nodes cannot be read', async () => {
    const { plan } = await answer(idle().without('Node'), '4.22');
    expect([plan.estimate, plan.hops[0].title]).toEqual([undefined, 'Update 1 of 2: 4.20.8 → 4.21']);
  });
});

describe('a blocker', () => {
  function addOn(id: string, limit: string) {
    const csv = object('ClusterServiceVersion', id);
    const properties = [{ type: 'olm.maxOpenShiftVersion', value: limit }];
    csv.metadata.annotations = { 'operatorframework.io/properties': JSON.stringify({ properties }) };
    return csv;
  }

  const called = (name: string, removedInRelease: string) =>
    object('APIRequestCount', name, { status: { removedInRelease, requestCount: 3 } });

  it('is under the first hop that it stops', async () => {
    const cluster = withOffers()
      .add(addOn('a/old.v1', '4.20'), addOn('b/newer.v1', '4.21'), addOn('c/newest.v1', '4.22'))
      .add(called('first', '1.34'), called('second', '1.35'), called('third', '1.36'))
      .operatorSays('dns', 'Upgradeable=False');
    expect(await blockersByHop(cluster, '4.22')).toEqual([
      [
        'Operator old.v1 blocks an update to 4.21.3',
        'API first is in use, and 4.21.3 removes it',
        'Cluster Operator dns blocks a minor update',
      ],
      ['Operator newer.v1 blocks an update to 4.22', 'API second is in use, and 4.22 removes it'],
    ]);
    const [first] = (await answer(cluster, '4.22')).plan.hops;
    expect(first.steps.map(({ text }) => text)).toContain(
      'While the cluster is at 4.21.3, update these Operators to support 4.22: b/newer.v1.',
    );
  });

  it('is no kubelet that an earlier hop updates', async () => {
    expect(await blockersByHop(withKubelets(at('4.19.3'), 'v1.32.1'), '4.21')).toEqual([[], []]);
  });

  it('is a paused kubelet, from the hop for which it is too old', async () => {
    const tooOld = (version: string) => [`The kubelet on worker-0 and 2 more is too old for ${version}`];
    const midway = pausedAt('4.21.3', 'v1.33.1');
    expect(await blockersByHop(midway, '5.0')).toEqual([[], tooOld('5.0')]);
    expect(await way(midway, '5.0')).toBe('4.22, resume, 5.0');
    const atTheEnd = pausedAt('4.20.8', 'v1.31.1');
    expect(await blockersByHop(atTheEnd, '4.22')).toEqual([tooOld('4.21'), []]);
    expect(await way(atTheEnd, '4.22')).toBe('pause, 4.21, 4.22, resume');
  });
});

it("puts a worker's drain under the hop that resumes the workers, and names the EUS channel", async () => {
  const cluster = withOffers().add(
    budget('shop/db', { needs: 1, of: 1 }),
    pod('shop/db-0', { node: 'worker-1', owner: 'StatefulSet/db' }),
  );
  const { hops } = (await answer(cluster, '4.22')).plan;
  expect(hops.map(({ findings }) => findings.map(({ rule }) => rule))).toEqual([
    [],
    ['next-budget-impossible'],
  ]);
  expect(hops[0].steps.map(({ text }) => text).join()).toContain('eus-4.22');
});
