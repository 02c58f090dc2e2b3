// @vitest-environment jsdom
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { NODES, podsIn, podsOn } from '../cluster/queries';
import { read } from '../cluster/snapshot';
import { objects } from './testing/open-tracker';
import { WatchSession } from './watch-session';

const reading = { time: Date.parse('2026-03-01T10:00:00Z'), version: undefined };
const nodes = (name) => ({ items: [{ metadata: { name } }], loaded: true, failure: null });
const never = () => new Promise(() => undefined);

let stop;
beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  stop();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

function start(plan = () => [NODES]) {
  const session = new WatchSession(plan);
  const readTime = vi.fn(() => Promise.resolve(reading));
  const publish = vi.fn();
  const readQuery = vi.fn(() => new Promise((resolve) => setTimeout(() => resolve(nodes('listed')), 50)));
  stop = session.start({ readTime, readQuery }, publish);
  return {
    session,
    readTime,
    readQuery,
    publish,
    deliver: (delivery) => session.receive(session.state.watches[0], delivery),
  };
}

function setHidden(hidden) {
  vi.spyOn(document, 'hidden', 'get').mockReturnValue(hidden);
  document.dispatchEvent(new Event('visibilitychange'));
}

it('publishes a first answer promptly, and starts the queries that it calls for', async () => {
  const plan = (snapshot) => [
    NODES,
    ...read(snapshot, NODES).items.map((node) => podsOn(node.metadata.name)),
  ];
  const { session, deliver } = start(plan);
  deliver(nodes('a'));
  await vi.advanceTimersByTimeAsync(50);
  expect(session.state.view.now).toBe(reading.time);
  expect(session.state.watches.map(({ query }) => query)).toEqual([NODES, podsOn('a')]);
});

it('then publishes less than once a second, and never without a change', async () => {
  const { publish, deliver } = start();
  deliver(nodes('a'));
  await vi.advanceTimersByTimeAsync(50);
  publish.mockClear();
  for (let change = 0; change < 100; change++) {
    deliver(nodes(`n${change}`));
    await vi.advanceTimersByTimeAsync(50);
  }
  await vi.advanceTimersByTimeAsync(60_000);
  expect(publish.mock.calls.length).toBeOneOf([4, 5]);
});

it('keeps its pace on a large cluster, but for an open drawer or an outage', async () => {
  const { session, readTime, publish, deliver } = start();
  const fleet = (step) => ({ ...nodes('a'), items: objects(501, String(step)) });
  deliver(fleet(0));
  await vi.advanceTimersByTimeAsync(1100);
  publish.mockClear();
  for (let change = 1; change <= 10; change++) {
    deliver(fleet(change));
    await vi.advanceTimersByTimeAsync(500);
  }
  expect(publish).toHaveBeenCalledTimes(3);

  session.setPlan(() => [NODES, podsOn('a')]);
  await vi.advanceTimersByTimeAsync(50);
  session.receive(session.state.watches[1], nodes('pod'));
  await vi.advanceTimersByTimeAsync(50);
  expect(read(session.state.view.snapshot, podsOn('a')).state).toBe('ready');

  readTime.mockRejectedValue(new Error('502'));
  window.dispatchEvent(new Event('online'));
  await vi.advanceTimersByTimeAsync(50);
  expect(session.state.view.outage.cause).toBe('unreachable');
});

it('shows a large cluster the snapshot that it planned for, so that its evidence is read once', async () => {
  const { session, deliver } = start();
  let planned;
  session.setPlan((snapshot) => {
    planned = snapshot;
    return read(snapshot, NODES).items.length > 501 ? [NODES, podsOn('a')] : [NODES];
  });
  for (const count of [501, 502]) {
    deliver({ ...nodes('a'), items: objects(count) });
    await vi.advanceTimersByTimeAsync(1300);
  }
  expect(session.state.watches).toHaveLength(2);
  expect(session.state.view.snapshot).toBe(planned);
});

it('follows a new plan promptly', async () => {
  const { session } = start();
  await vi.advanceTimersByTimeAsync(50);
  session.setPlan(() => [podsOn('a')]);
  await vi.advanceTimersByTimeAsync(50);
  expect(session.state.watches.map(({ query }) => query)).toEqual([podsOn('a')]);
});

it('goes on publishing when the plan throws', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const { session, deliver } = start();
  session.setPlan(() => {
    throw new Error('odd object');
  });
  deliver(nodes('a'));
  await vi.advanceTimersByTimeAsync(50);
  expect(read(session.state.view.snapshot, NODES).state).toBe('ready');
  expect(logged).toHaveBeenCalled();
});

it.each([
  ['down', () => Promise.reject(new Error('502')), 16],
  ['frozen', never, 26],
])('tells that the API server is %s, with an age that ticks', async (_, failingRead, seconds) => {
  const { session, readTime } = start();
  readTime.mockImplementation(failingRead);
  await vi.advanceTimersByTimeAsync(seconds * 1000);
  const { cause, ageMs } = session.state.view.outage;
  expect(cause).toBe('unreachable');
  await vi.advanceTimersByTimeAsync(2500);
  expect(session.state.view.outage.ageMs).toBe(ageMs + 2500);

  readTime.mockResolvedValue(reading);
  await vi.advanceTimersByTimeAsync(16_000);
  expect(session.state.view.outage).toBeNull();
});

it('ignores the browser’s clock', async () => {
  const { session } = start();
  vi.setSystemTime(Date.now() + 3_600_000);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(session.state.view).toMatchObject({ now: reading.time, outage: null });
});

it('goes on reading and publishing while hidden', async () => {
  const { session, readTime, deliver } = start();
  setHidden(true);
  deliver(nodes('a'));
  await vi.advanceTimersByTimeAsync(31_000);
  expect(readTime).toHaveBeenCalledTimes(3);
  expect(read(session.state.view.snapshot, NODES).items).toHaveLength(1);
});

it('raises no outage for a read that was left hanging while hidden', async () => {
  const { readTime, publish } = start();
  readTime.mockImplementationOnce(never);
  await vi.advanceTimersByTimeAsync(16_000);
  setHidden(false);
  expect(readTime).toHaveBeenCalledTimes(3);
  await vi.advanceTimersByTimeAsync(15_000);
  expect(publish.mock.calls.filter(([{ view }]) => view.outage)).toEqual([]);
});

it('reads 150 lists four at a time, and then refreshes two a second', async () => {
  const lists = Array.from({ length: 150 }, (_, index) => ({ ...podsIn(`ns${index}`), listOnly: true }));
  const { session, readQuery } = start(() => lists);
  await vi.advanceTimersByTimeAsync(10);
  expect(readQuery).toHaveBeenCalledTimes(4);
  await vi.advanceTimersByTimeAsync(2000);
  expect(lists.filter((list) => read(session.state.view.snapshot, list).state !== 'ready')).toEqual([]);
  expect(session.state.watches).toEqual([]);

  await vi.advanceTimersByTimeAsync(297_000);
  expect(readQuery).toHaveBeenCalledTimes(150);
  await vi.advanceTimersByTimeAsync(31_000);
  expect(readQuery.mock.calls.length - 150).toBeGreaterThan(50);
  expect(readQuery.mock.calls.length - 150).toBeLessThan(65);

  stop();
  readQuery.mockClear();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(readQuery).not.toHaveBeenCalled();
});

it('leaves no timer behind', async () => {
  start();
  await vi.advanceTimersByTimeAsync(50);
  stop();
  expect(vi.getTimerCount()).toBe(0);
});
