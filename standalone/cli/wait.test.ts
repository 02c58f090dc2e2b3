import { expect, it } from 'vitest';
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
async function follow(readerAt: (minute: number) => object, { until = 'done', minutes = 240 } = {}) {
  let time = 0;
  const current = () => readerAt(time / MINUTE);
  const lines: string[] = [];
  const code = await wait(
    { now: () => current().now(), list: (query) => current().list(query) },
    { until, timeout: minutes * MINUTE },
    (line) => lines.push(line),
    { now: () => time, sleep: async (pause) => void (time += pause) },
  );
  return { code, lines, texts: lines.map((line) => line.slice(21)), waited: time / MINUTE };
}

const SPEED = 6;
const playing = (minute: number) =>
  healthy.readerAt(Math.min(healthy.showAt + minute * SPEED, healthy.minutes));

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
  expect([code, stateAt(waited - 1 / 6), stateAt(waited)]).toEqual([0, 'Partial', 'Completed']);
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
  const version = healthy.objectsAt(healthy.minutes).find(({ kind }) => kind === 'ClusterVersion');
  const api = await mockApi({
    [VERSION_PATH.replace(/\/version$/, '')]: (response) => send(response, page([version])),
  });
  const live = await connect(api, QUICK);
  api.goDown();
  const { code, texts } = await follow(
    (minute) => {
      if (minute >= 1) api.comeBack();
      return live;
    },
    { until: 'control-plane' },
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
