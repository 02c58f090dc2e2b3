import { expect, it } from 'vitest';
import { failureOf, hookItems } from './fetch-result';
import { NODES } from '../cluster/queries';
import { open } from './testing/open-tracker';

it.each([
  ['', null],
  [undefined, null],
  [{ code: 403 }, 'forbidden'],
  [{ code: 404 }, 'absent'],
  [{ name: 'NoModelError' }, 'absent'],
  [{ name: 'o', message: 'Model does not exist' }, 'absent'],
  [{ code: 502 }, 'failed'],
  [new TypeError('Failed to fetch'), 'failed'],
])('reads the error %j as %s', (error, failure) => {
  expect(failureOf(error)).toBe(failure);
});

it.each([{}, null, undefined])('finds no named object in %j', (data) => {
  expect(hookItems(data)).toEqual([]);
});

const node = (name, beat, ready = 'True') => ({
  metadata: { name, resourceVersion: String(beat) },
  status: {
    conditions: [{ type: 'Ready', status: ready, lastHeartbeatTime: `2026-03-01T10:0${beat}:00Z` }],
    images: [{ names: [`image-${beat}`] }],
  },
});

it('sees no change in a heartbeat, and keeps no images', () => {
  const tab = open(NODES);
  tab.deliver(NODES, [node('a', 1), node('b', 1)]);
  const view = tab.view();
  tab.deliver(NODES, [node('a', 2), node('b', 2)]);
  expect(tab.view()).toBe(view);
  expect(tab.source(NODES).items[0].status.images).toBeUndefined();
});

it('replaces only the items that changed, wherever the others have moved', () => {
  const tab = open(NODES);
  tab.deliver(NODES, [node('b', 1), node('c', 1)]);
  const [b] = tab.source(NODES).items;
  tab.deliver(NODES, [node('a', 2), node('b', 2), node('c', 2, 'False')]);
  const { items } = tab.source(NODES);
  expect(items[1]).toBe(b);
  expect(items[2].status.conditions[0].status).toBe('False');
});
