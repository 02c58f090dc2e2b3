import { describe, expect, it } from 'vitest';
import { matchesQuery } from '../../src/cluster/snapshot';
import { readBaseline } from '../../src/assessment/gather';
import { connect } from '../live/connect';
import { mockApi, page, QUICK, send, VERSION_PATH } from '../live/testing/mock-api';
import { SCENARIOS } from '../simulator/scenarios';
import { simulate } from '../simulator/simulate';
import { LoginError, UserError } from '../user-error';
import { wait } from './wait';

const MINUTE = 60_000;

function scenario(id: string) {
  const { spec, showAt } = SCENARIOS.find((each) => each.id === id);
  const simulation = simulate(spec);
  return { ...simulation, showAt, shown: simulation.readerAt(showAt) };
}
const healthy = scenario('healthy');
const blocked = scenario('drain-blocked');
const failing = (error: Error) => ({ now: () => Promise.reject(error) });
const withState = (reader, kind: string, state: string) => ({
  ...reader,
  list: async (query) => (query.kind === kind ? { state, items: [] } : reader.list(query)),
});

/** Waits on a clock that moves only while it sleeps. `readerAt` gets the minutes waited so far. */
async function follow(
  readerAt: (minute: number) => object,
  { until = 'done', minutes = 240, ...options } = {},
) {
  let time = 0;
  const current = () => readerAt(time / MINUTE);
  const lines: string[] = [];
  const code = await wait(
    { now: () => current().now(), list: (query) => current().list(query) },
    { until, timeout: minutes * MINUTE, ...options },
    (line) => lines.push(line),
    { now: () => time, sleep: async (pause) => void (time += pause) },
  );
  return { code, lines, texts: lines.map((line) => line.slice(21)), waited: time / MINUTE };
}

const SPEED = 6;
const playing = (minute: number) => healthy.readerAt(healthy.showAt + minute * SPEED);

it('follows an update to its end, with one line for each change', async () => {
  const { code, lines, texts } = await follow(playing);
  expect(code).toBe(0);
  expect(lines[0]).toMatch(/^[\d-]{10}T[\d:]{8}Z .*progressing \(\d+%, Operators \d+\/\d+, master \d\/3/);
  expect(texts.length).toBeGreaterThan(10);
  expect(texts.filter((text, index) => text === texts[index - 1])).toEqual([]);
  expect(texts.at(-1)).toBe('Done: nothing is left to update');
});

it('ends with the control plane if asked to, whatever the workers do', async () => {
  const { code, waited } = await follow(playing, { until: 'control-plane' });
  const stateAt = (minute: number) =>
    healthy.objectsAt(healthy.showAt + minute * SPEED).find(({ kind }) => kind === 'ClusterVersion').status
      .history[0].state;
  expect([code, stateAt(waited - 2), stateAt(waited - 1 / 3)]).toEqual([0, 'Partial', 'Completed']);
  const late = blocked.readerAt(blocked.minutes);
  expect((await follow(() => late, { until: 'control-plane' })).code).toBe(0);
});

it('exits 1 once the update has been stuck for a minute, and names the cause', async () => {
  const { code, texts, waited } = await follow(() => blocked.shown);
  expect([code, waited]).toEqual([1, 1]);
  expect(texts).toEqual([expect.stringMatching(/is stuck \(.*\): ./), expect.stringMatching(/^Stuck/)]);
});

it('sits out a shorter spell, and one that follows an outage', async () => {
  const down = failing(new UserError('Cannot reach it.'));
  const phases = [
    [0.9, blocked.shown],
    [2, healthy.shown],
    [30, down],
    [34, blocked.shown],
    [Infinity, healthy.readerAt(healthy.minutes)],
  ] as const;
  const { code, texts } = await follow((minute) => phases.find(([until]) => minute < until)[1]);
  expect(code).toBe(0);
  expect(texts.filter((text) => text.includes('Cannot reach'))).toHaveLength(1);
});

it('goes on when a live API server is back', async () => {
  const listOf = (wanted: string) => (response) =>
    send(response, page(healthy.objectsAt(healthy.minutes + 15).filter(({ kind }) => kind === wanted)));
  const api = await mockApi({
    [VERSION_PATH.replace(/\/version$/, '')]: listOf('ClusterVersion'),
    '/apis/config.openshift.io/v1/clusteroperators': listOf('ClusterOperator'),
    '/api/v1/nodes': listOf('Node'),
    '/apis/machineconfiguration.openshift.io/v1/machineconfigpools': listOf('MachineConfigPool'),
  });
  const live = await connect(api, QUICK);
  api.goDown();
  const { code, texts } = await follow(
    (minute) => {
      if (minute >= 1) api.comeBack();
      return live;
    },
    { until: 'control-plane', minutes: 3 },
  );
  expect(code).toBe(0);
  expect(texts).toEqual([
    expect.stringMatching(/^Still trying. Cannot reach/),
    expect.any(String),
    'Done: the control plane is up to date',
  ]);
});

it('exits 4 when only paused workers are left', async () => {
  const paused = scenario('paused-pool');
  expect((await follow(() => paused.readerAt(paused.minutes))).code).toBe(4);
});

it('exits 3 when the time is up, and never takes an unread list for the end', async () => {
  const reader = withState(healthy.readerAt(healthy.minutes), 'Node', 'failed');
  expect(await follow(() => reader, { minutes: 2 })).toMatchObject({
    code: 3,
    waited: 2,
    texts: ['Still trying. Could not read Node objects.', expect.stringMatching(/^Timed out/)],
  });
});

it('gives up on a login that stays refused, and at once on a role that cannot see the end', async () => {
  const refused = failing(new LoginError('Run oc login.'));
  const refusedUntil = (end: number) => (minute: number) =>
    minute > 0 && minute < end ? refused : healthy.shown;
  expect((await follow(refusedUntil(9), { minutes: 12 })).code).toBe(3);
  await expect(follow(refusedUntil(11), { minutes: 12 })).rejects.toThrow('Run oc login.');
  await expect(follow(() => withState(healthy.shown, 'Node', 'forbidden'), { minutes: 1 })).rejects.toThrow(
    'may not list Node',
  );
});

it("keeps the cluster's text from acting on the terminal", async () => {
  const { texts } = await follow(() => failing(new UserError('a\x1b[2J\nb')), { minutes: 1 });
  expect(texts[0]).toBe(String.raw`Still trying. a\u001b[2J\u000ab`);
});

/** Reads each cluster until the minute beside it. */
const inTurn =
  (...phases: [until: number, reader: object][]) =>
  (minute: number) =>
    (phases.find(([until]) => minute < until) ?? phases.at(-1))[1];
const [before, after] = [healthy.readerAt(0), healthy.readerAt(healthy.minutes + 15)];
const requested = healthy.readerAt((healthy.milestones.requested + healthy.milestones.accepted) / 2);
const edited = (reader, kind: string, name: string, change: (object) => unknown) => ({
  ...reader,
  async list(query) {
    const source = structuredClone(await reader.list(query));
    for (const item of source.items) if (item.kind === kind && item.metadata.name === name) change(item);
    return source;
  },
});

describe('remembers what it waits for', () => {
  it('and exits 5 when the request is withdrawn', async () => {
    const { code, texts } = await follow(inTurn([1, requested], [2, before]));
    expect([code, texts.at(-1)]).toEqual([
      5,
      expect.stringMatching(/^Withdrawn.* 4.21.3. Its release is 4.20.8/),
    ]);
  });

  it('and exits 5 when a migration, which keeps the version, is withdrawn', async () => {
    const { readerAt, milestones, minutes } = scenario('multi-arch');
    const asked = readerAt((milestones.requested + milestones.accepted) / 2);
    expect((await follow(inTurn([1, asked], [2, readerAt(0)]))).code).toBe(5);
    expect((await follow(inTurn([1, asked], [2, readerAt(minutes + 15)]))).code).toBe(0);
  });

  it('and exits 5 when another release takes its place', async () => {
    const { readerAt, shown, milestones } = scenario('retarget');
    expect((await follow(inTurn([1, readerAt(milestones.accepted + 1)], [2, shown]))).code).toBe(5);
    expect((await follow(() => after, { target: '4.21.1' })).code).toBe(5);
  });

  it('and takes no single old reply for the end', async () => {
    for (const first of [healthy.shown, before]) {
      const { code, waited } = await follow(
        inTurn([0.1, first], [1, healthy.shown], [1.1, before], [3, healthy.shown], [4, after]),
      );
      expect([code, waited > 3]).toEqual([0, true]);
    }
  });

  it('and with --to waits for the request to appear', async () => {
    const target = '4.21.3';
    const { code, texts, waited } = await follow(
      inTurn([5, before], [6, requested], [7, healthy.shown], [8, after]),
      { target },
    );
    expect([code, texts[0], waited > 7]).toEqual([
      0,
      expect.stringMatching(/^Waiting for 4.21.3 to be requested/),
      true,
    ]);
    expect(await follow(() => before, { target, minutes: 2 })).toMatchObject({ code: 3, waited: 2 });
    expect((await follow(() => after, { target })).code).toBe(0);
  });

  it('and follows a request by image to its version', async () => {
    const byImage = edited(
      requested,
      'ClusterVersion',
      'version',
      ({ spec }) => (spec.desiredUpdate.version = ''),
    );
    for (const target of [undefined, '4.21.3'])
      expect((await follow(inTurn([3, byImage], [4, healthy.shown], [5, after]), { target })).code).toBe(0);
  });
});

describe('at the end', () => {
  const ingressDown = (reader, lastTransitionTime: string) =>
    edited(reader, 'ClusterOperator', 'ingress', ({ status }) => {
      status.conditions = [{ type: 'Available', status: 'False', lastTransitionTime }];
    });

  it('exits 6 when an Operator stays unwell, and names it', async () => {
    const { code, texts } = await follow(() => ingressDown(after, '2026-03-10T20:00:00Z'));
    expect([code, texts.at(-1)]).toEqual([6, expect.stringMatching(/^Not healthy: ClusterOperator ingress/)]);
    expect(texts.join()).not.toContain('next one');
  });

  it('exits 6, and not 4, when the workers are paused as well', async () => {
    const { readerAt, minutes } = scenario('paused-pool');
    expect((await follow(() => ingressDown(readerAt(minutes), '2026-03-10T20:00:00Z'))).code).toBe(6);
  });

  it('gives young trouble time to pass, but no more than the timeout', async () => {
    const unwell = ingressDown(after, new Date(await after.now()).toISOString());
    expect((await follow(inTurn([5, unwell], [6, after]))).code).toBe(0);
    expect((await follow(() => unwell, { minutes: 3 })).code).toBe(6);
  });

  it('exits 1 for a node that no pool took along', async () => {
    const { readerAt, minutes } = scenario('two-custom-pools');
    const { code, texts } = await follow(() => readerAt(minutes));
    expect([code, texts.at(-1)]).toEqual([
      1,
      expect.stringContaining('no MachineConfigPool updates worker-5'),
    ]);
  });

  it("exits 4 while a hosted cluster's NodePool is a minor version behind", async () => {
    const { code, texts } = await follow(() => scenario('hosted-replace').readerAt(0));
    expect([code, texts.at(-1)]).toEqual([4, expect.stringContaining('NodePool')]);
  });

  it('takes a last reading when the time is up', async () => {
    expect(await follow(() => after, { minutes: 0.05 })).toMatchObject({ code: 0, waited: 0.05 });
  });
});

it("is not ended by a worker's drain while it waits for the control plane, but by a master's", async () => {
  const exitWith = async (on: string) => {
    const { readerAt, faultStart, milestones } = simulate({
      seed: 7,
      fault: { name: on === 'worker' ? 'drain-blocked' : 'node-not-back', at: 0, on },
    });
    const minute = on === 'worker' ? faultStart + 8 : faultStart + 50;
    expect(minute).toBeLessThan(milestones.controlPlaneDone ?? Infinity);
    const exits = ['done', 'control-plane'].map((until) =>
      follow(() => readerAt(minute), { until, minutes: 2 }),
    );
    return (await Promise.all(exits)).map(({ code }) => code);
  };
  expect(await exitWith('worker')).toEqual([1, 3]);
  expect(await exitWith('master')).toEqual([1, 1]);
});

it('averages at most 30 requests a poll, however many budgets there are', async () => {
  const budgets = Array.from({ length: 650 }, (_, index) => ({
    kind: 'PodDisruptionBudget',
    metadata: { name: `b${index}`, namespace: `project-${index % 350}` },
    spec: { minAvailable: 1, selector: { matchLabels: { app: `b${index}` } } },
    status: { expectedPods: 1, currentHealthy: 1, desiredHealthy: 1, disruptionsAllowed: 0 },
  }));
  let [polls, requests] = [0, 0];
  const { code } = await follow(
    (minute) => {
      const reader = healthy.readerAt(minute * SPEED);
      return {
        now: () => (polls++, requests++, reader.now()),
        async list(query) {
          const source = await reader.list(query);
          // The live client asks whether the server is ready before it believes a 404.
          requests += source.state === 'absent' && !query.name ? 2 : 1;
          const added =
            query.kind === 'PodDisruptionBudget' ? budgets.filter((one) => matchesQuery(query, one)) : [];
          return { ...source, items: [...source.items, ...added] };
        },
      };
    },
    { target: '4.21.3' },
  );
  expect(code).toBe(0);
  expect(requests / polls).toBeLessThanOrEqual(30);
});

describe('with --json', () => {
  const end = healthy.readerAt(healthy.minutes + 15);
  const phases = [
    [1, healthy.shown],
    [2, failing(new UserError('Cannot reach it.'))],
    [12, blocked.shown],
    [13, healthy.shown],
    [Infinity, end],
  ] as const;
  const stuckForAWhile = (minute: number) => phases.find(([until]) => minute < until)[1];
  async function eventsOf(readerAt, options = {}) {
    const { code, lines } = await follow(readerAt, { json: true, ...options });
    const events = lines.map((line) => JSON.parse(line));
    return { code, events, told: events.map(({ event }) => event).filter((event) => event !== 'change') };
  }

  it('prints one object for each change, and the exit status with the last', async () => {
    const { code, events, told } = await eventsOf(stuckForAWhile);
    expect([code, told]).toEqual([1, ['outage', 'stuck']]);
    const cluster = { id: expect.any(String), name: expect.any(String) };
    expect(events).toMatchObject([
      { cluster, verdict: 'progressing', percent: expect.any(Number), finding: null, exitStatus: null },
      { cluster, verdict: 'unknown', percent: null },
      {
        verdict: 'stuck',
        headline: expect.stringMatching(/is stuck$/),
        finding: { rule: 'drain-blocked-by-budget' },
      },
      { verdict: 'stuck', exitStatus: 1 },
    ]);
  });

  it('reports stuck, recovered and done with --keep-going', async () => {
    const { code, told } = await eventsOf(stuckForAWhile, { keepGoing: true });
    expect([code, told]).toEqual([0, ['outage', 'stuck', 'recovered', 'done']]);
  });

  it('gives the status of what still stands when the time is up', async () => {
    const { code, events } = await eventsOf(() => blocked.shown, { keepGoing: true, minutes: 5 });
    expect([code, events.map(({ exitStatus }) => exitStatus)]).toEqual([1, [null, null, 1]]);
  });
});

describe('with a baseline', () => {
  const end = healthy.readerAt(healthy.minutes + 15);
  const changed = (reader, kind: string, change: (items: object[]) => object[]) => ({
    ...reader,
    async list(query) {
      const source = await reader.list(query);
      return query.kind === kind ? { ...source, items: change(structuredClone(source.items)) } : source;
    },
  });
  const degraded = (reader) =>
    changed(reader, 'ClusterOperator', (items) => {
      const { conditions } = items.find(({ metadata }) => metadata.name === 'insights').status;
      const says = { status: 'True', lastTransitionTime: '2020-01-01T00:00:00Z' };
      Object.assign(
        conditions.find(({ type }) => type === 'Degraded'),
        says,
      );
      return items;
    });
  const baselineOf = async (reader) => readBaseline(reader, await reader.now());
  const start = healthy.readerAt(0);

  it('does not fail on what was unwell before, and says so', async () => {
    expect((await follow(() => degraded(end))).code).toBe(6);
    const { code, lines } = await follow(() => degraded(end), {
      baseline: await baselineOf(degraded(start)),
    });
    expect(code).toBe(0);
    expect(lines.at(-1)).toMatch(/Unwell before too: .*ClusterOperator insights \(Degraded=True\)/);
  });

  it('fails on an add-on that is newly down', async () => {
    const failed = {
      kind: 'ClusterServiceVersion',
      metadata: { namespace: 'a', name: 'b.v1' },
      status: { phase: 'Failed' },
    };
    const after = changed(end, failed.kind, () => [failed]);
    const { code, lines } = await follow(() => after, { baseline: await baselineOf(start) });
    expect(code).toBe(6);
    expect(lines[0]).toContain('the cluster is not healthy');
    expect(lines.at(-1)).toContain('Newly unwell: ClusterServiceVersion a/b.v1 (Failed)');

    const paused = scenario('paused-pool');
    const baseline = await baselineOf(paused.readerAt(0));
    const late = paused.readerAt(paused.minutes + 15);
    expect((await follow(() => changed(late, failed.kind, () => [failed]), { baseline })).code).toBe(6);
  });

  it('does not succeed while it cannot read what the baseline holds', async () => {
    const options = { baseline: await baselineOf(start), minutes: 3 };
    expect((await follow(() => withState(end, 'PodDisruptionBudget', 'failed'), options)).code).toBe(3);
    expect((await follow(() => degraded(withState(end, 'Alert', 'failed')), options)).code).toBe(6);
    await expect(follow(() => withState(healthy.shown, 'Alert', 'forbidden'), options)).rejects.toThrow(
      'Alert',
    );
  });

  it('refuses that of another cluster at once', async () => {
    const baseline = { ...(await baselineOf(start)), cluster: { id: 'other', name: 'west' } };
    await expect(follow(playing, { baseline })).rejects.toThrow('The baseline is of cluster west (other)');
  });
});
