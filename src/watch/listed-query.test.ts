import { expect, it } from 'vitest';
import { ALERTS, machineConfig, podsIn } from '../cluster/queries';
import { EPOCH, objects, open, version } from './testing/open-tracker';
import { MAX_WATCHES } from './watch-limit';

const lists = Array.from({ length: 200 }, (_, index) => podsIn(`ns${index}`));
const last = lists.at(-1);
const bulky = { ...podsIn('bulky'), listOnly: true };
const giving =
  (items, failure = null) =>
  () => ({ items, loaded: !failure, failure });
const requestsFor = (tab, query) => tab.requests.filter((request) => request.query === query).length;
const watchIds = (tab) => tab.tracker.watches.map(({ id }) => id).sort();

it('lists what does not fit among the watches, most important first', () => {
  const tab = open(...lists);
  expect(tab.tracker.watches).toHaveLength(MAX_WATCHES);
  expect(tab.requests.map(({ query }) => query)).toEqual(lists.slice(MAX_WATCHES - 1));
  expect(tab.source(last).state).toBe('ready');
});

it('never watches a bulky list or a MachineConfig, and never lists alerts', () => {
  const tab = open(bulky, machineConfig('rendered'), ...lists, ALERTS);
  expect([bulky, machineConfig('rendered')].map(tab.watch)).toEqual([undefined, undefined]);
  expect(tab.watch(ALERTS)).toBeDefined();
  tab.follow(lists);
  expect(tab.watch(ALERTS)).toBeUndefined();
});

it('changes no watch when the order shifts a little', () => {
  const tab = open(...lists);
  const before = watchIds(tab);
  tab.follow([...lists.slice(0, 50), ...lists.slice(70, 90), ...lists.slice(50, 70), ...lists.slice(90)]);
  expect(watchIds(tab)).toEqual(before);
});

it('gives a watch to a query that comes first, and neither it nor the displaced one loses its answer', () => {
  const tab = open(...lists);
  const displaced = lists[MAX_WATCHES - 2];
  tab.deliver(displaced, objects(2));
  tab.follow([last, ...lists]);
  expect(tab.watch(last)).toBeDefined();
  expect(tab.watch(displaced)).toBeUndefined();
  expect(tab.source(last).state).toBe('ready');
  expect(tab.source(displaced)).toMatchObject({ state: 'ready', items: objects(2) });
});

it('refreshes every 30 s, and a bulky list every 5 minutes while the page is visible', () => {
  const tab = open(...lists, bulky);
  tab.wait(300);
  expect([requestsFor(tab, last), requestsFor(tab, bulky)]).toEqual([11, 2]);
  tab.tracker.isPageHidden = true;
  tab.wait(300);
  expect([requestsFor(tab, last), requestsFor(tab, bulky)]).toEqual([21, 2]);
});

it('keeps the identity of an answer that is read again unchanged', () => {
  const tab = open();
  tab.respond = () => giving(objects(2))();
  tab.follow([bulky]);
  tab.read();
  const answer = tab.source(bulky);
  tab.wait(300);
  expect(requestsFor(tab, bulky)).toBe(2);
  expect(tab.source(bulky)).toBe(answer);
});

it.each([
  ['forbidden', []],
  ['absent', []],
  ['failed', []],
  ['partial', objects(2)],
])('shows a first read that is %s at once', (state, items) => {
  const tab = open();
  tab.respond = giving(items, state === 'partial' ? 'failed' : state);
  tab.follow([bulky]);
  tab.read();
  expect(tab.source(bulky)).toMatchObject({ state, items });
});

it('keeps a good answer through one failure, not two, and tries again in 30 s', () => {
  const tab = open(bulky);
  tab.respond = giving([], 'failed');
  tab.wait(300);
  expect(tab.source(bulky).state).toBe('ready');
  tab.wait(30);
  expect(tab.source(bulky).state).toBe('failed');
  tab.respond = giving(objects(1));
  tab.wait(30);
  expect(tab.source(bulky)).toMatchObject({ state: 'ready', items: objects(1) });
});

it('sends nothing during an outage, and then holds the time until each list is read again', () => {
  const tab = open(...lists);
  tab.wait(600, 'down');
  expect(tab.tracker.takeRequest(600_000, true)).toBeUndefined();

  const { sendRequests } = tab;
  tab.sendRequests = () => undefined;
  tab.wait(5);
  for (const { query } of tab.tracker.watches) tab.deliver(query, query.name ? version('1') : []);
  expect(tab.view()).toMatchObject({ now: EPOCH, outage: { cause: 'stale' } });
  sendRequests();
  expect(tab.view()).toMatchObject({ now: EPOCH + 605_000, outage: null });
});

it('ignores the failure of a request that met an outage', () => {
  const tab = open();
  tab.follow([bulky]);
  const request = tab.tracker.takeRequest(0, true);
  tab.wait(5, 'down');
  request.onResult(giving([], 'failed')(), 5000);
  expect(tab.source(bulky).state).toBe('loading');
  tab.wait(5);
  expect(tab.source(bulky).state).toBe('ready');
});
