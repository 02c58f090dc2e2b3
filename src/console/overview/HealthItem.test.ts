// @vitest-environment jsdom
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { english } from '../../../standalone/english';
import { assessAt, scenario, withState } from '../../assessment/testing/simulated';
import { fetchHealth, healthHandler } from './HealthItem';

const cluster = vi.hoisted(() => ({ list: undefined, now: 0, asked: [], assessments: 0 }));

vi.mock('../../watch/requests', () => ({
  async readTime() {
    cluster.asked.push('ClusterVersion');
    return { time: cluster.now, version: cluster.list({ kind: 'ClusterVersion', name: 'version' }).items[0] };
  },
  listOnce: async (query) => (cluster.asked.push(query.kind), cluster.list(query)),
}));
vi.mock('react-i18next', () => ({
  getI18n: () => ({ language: 'en', loadNamespaces: async () => undefined, getFixedT: () => english }),
}));
vi.mock('../tabs', async () => {
  const { assessOnce } = await import('../tab/assess-once');
  return { assessOnce: (...args) => (cluster.assessments++, assessOnce(...args)) };
});

let clock = 0;
beforeEach(() => void vi.spyOn(performance, 'now').mockImplementation(() => clock));
afterEach(() => void vi.restoreAllMocks());

async function healthIn(id, minute = undefined, tamper = (source) => source) {
  const { simulation, showAt } = scenario(id);
  const at = minute ?? showAt;
  clock += 15_000;
  Object.assign(cluster, {
    list: (query) => tamper(simulation.answerAt(query, at), query),
    now: simulation.timeAt(at),
    asked: [],
    assessments: 0,
  });
  return { ...(await fetchHealth()), tab: await assessAt(simulation, at, tamper) };
}

it.each([
  'invalid-request',
  'version-operator-down',
  'certificate-requests',
  'halted-by-cordon',
  'sriov-pause',
  'crash-loop',
  'hosted-blocked-drain',
  'silent-operator',
])("gives the tab's verdict and first finding in %s", async (id) => {
  const { state, message, tab } = await healthIn(id);
  expect(state).toBe({ stuck: 'ERROR', slow: 'WARNING' }[tab.verdict]);
  expect(message).toContain(tab.headline);
  expect(message).toContain(tab.findings[0].title);
});

it("gives the tab's percent, and no warning while a large update advances", async () => {
  const { state, message, tab } = await healthIn('large', 68);
  expect([state, message]).toEqual(['UPDATING', `${tab.headline} (${tab.percent}%)`]);
});

it("makes three requests on an idle cluster, and runs none of the tab's code", async () => {
  expect(await healthIn('idle')).toMatchObject({ state: 'OK', message: 'No update is in progress' });
  expect([cluster.asked.sort(), cluster.assessments]).toEqual([
    ['ClusterVersion', 'Infrastructure', 'MachineConfigPool'],
    0,
  ]);
});

it('does not say OK where it cannot see the pools', async () => {
  expect((await healthIn('idle', undefined, withState('MachineConfigPool', 'forbidden'))).state).toBe(
    'UNKNOWN',
  );
});

it('does not say OK where it may not read ClusterVersion', async () => {
  expect((await healthIn('idle', undefined, withState('ClusterVersion', 'forbidden'))).state).toBe('UNKNOWN');
});

it('says when a look has failed, and tries again at once', async () => {
  const fail = () => {
    throw new Error('No answer');
  };
  await healthIn('healthy');
  const { list } = cluster;
  clock += 15_000;
  cluster.list = fail;
  expect(healthHandler(await fetchHealth()).state).toBe('NOT_AVAILABLE');
  cluster.list = list;
  expect((await fetchHealth()).state).toBe('UPDATING');
});

it('shares one look between callers', async () => {
  await healthIn('healthy');
  await fetchHealth();
  expect(cluster.assessments).toBe(1);
});
