// @vitest-environment jsdom
// Each case is how the hook was seen to behave in real consoles.
import { act, cleanup, render } from '@testing-library/react';
import * as React from 'react';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { useK8sWatchResource } from './useK8sWatchResource';

vi.hoisted(() => vi.useFakeTimers());

const LIST = { groupVersionKind: { version: 'v1', kind: 'Node' }, isList: true };
const NAMED = { groupVersionKind: { version: 'v1', kind: 'Node' }, name: 'n0' };
const node = (index, labels) => ({ metadata: { name: `n${index}`, labels } });

const ok = (body) => ({ ok: true, json: async () => structuredClone(body) });
const refused = (status) => ({ ok: false, status, json: async () => ({ kind: 'Status' }) });

function pagesOf600(url) {
  const start = Number(new URL(url, 'http://preview').searchParams.get('continue'));
  const items = Array.from({ length: Math.min(250, 600 - start) }, (_, index) => node(start + index));
  return ok({
    items,
    metadata: { resourceVersion: '1', continue: start < 500 ? String(start + 250) : undefined },
  });
}

let reply;
let socket;
beforeEach(() => {
  vi.stubGlobal('fetch', (url) => new Promise((resolve) => setTimeout(() => resolve(reply(url)), 10)));
  vi.stubGlobal('WebSocket', function () {
    return (socket = { close: vi.fn() });
  });
});
afterEach(cleanup);

async function pass(ms) {
  for (let left = ms; left > 0; left -= 10)
    await act(() => vi.advanceTimersByTimeAsync(10).then(() => undefined));
}

async function watch(resource) {
  const results = [];
  function Probe() {
    const result = useK8sWatchResource(resource);
    if (result !== results.at(-1)) results.push(result);
    return null;
  }
  const { unmount } = render(<Probe />);
  await pass(50);
  return { results, unmount };
}

it('is loaded from the first page, and shrinks to it after a reconnect', async () => {
  reply = pagesOf600;
  const { results } = await watch(LIST);
  socket.onclose();
  await pass(15_100);
  expect(results.filter(([, loaded]) => loaded).map(([data]) => data.length)).toEqual([
    250, 500, 600, 250, 500, 600,
  ]);
});

it('applies events in batches, and unchanged items keep their identity', async () => {
  reply = pagesOf600;
  const { results } = await watch(LIST);
  const [before] = results.splice(0, Infinity, results.at(-1)).at(-1);
  for (const index of [1, 2])
    socket.onmessage({ data: JSON.stringify({ type: 'MODIFIED', object: node(index, { a: 'b' }) }) });
  await pass(500);
  expect(results).toHaveLength(2);
  expect(results[1][0].filter((item, index) => item !== before[index])).toEqual([
    node(1, { a: 'b' }),
    node(2, { a: 'b' }),
  ]);
});

it.each([
  [LIST, refused(403), [[], false, { code: 403 }]],
  [NAMED, refused(403), [null, false, { code: 403 }]],
  [NAMED, refused(404), [null, false, { code: 404 }]],
  [
    LIST,
    { ok: false, status: 404, json: () => Promise.reject(new Error('text')) },
    [[], true, { name: 'NoModelError' }],
  ],
])('reports a refusal (%#)', async (resource, response, expected) => {
  reply = () => response;
  expect((await watch(resource)).results.at(-1)).toMatchObject(expected);
});

it('keeps a named object’s error until the object changes', async () => {
  reply = () => ok(node(0));
  const { results } = await watch(NAMED);
  reply = () => refused(502);
  await pass(30_000);
  reply = () => ok(node(0));
  await pass(30_000);
  expect(results.at(-1)).toMatchObject([node(0), true, { code: 502 }]);

  socket.onmessage({ data: JSON.stringify({ type: 'MODIFIED', object: node(0, { a: 'b' }) }) });
  await pass(500);
  expect(results.at(-1)).toEqual([node(0, { a: 'b' }), true, '']);
});

it('shares a watch until its last user leaves', async () => {
  reply = () => ok(node(0));
  const [first, second] = [await watch(NAMED), await watch(NAMED)];
  first.unmount();
  await pass(10);
  expect(socket.close).not.toHaveBeenCalled();
  second.unmount();
  await pass(10);
  expect(socket.close).toHaveBeenCalled();
});
