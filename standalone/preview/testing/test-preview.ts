import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { matchesQuery } from '../../../src/cluster/snapshot';
import { startPreview } from '../server';

export const NOW = Date.parse('2026-03-01T10:00:00Z');

/** A reader of fixed objects, whose watches the test feeds through `emit`. */
export function readerOf(objects, state = 'ready') {
  const listeners = [];
  const answer = (query) => ({
    state,
    items: objects.filter((object) => object.kind === query.kind && matchesQuery(query, object)),
  });
  return {
    now: vi.fn(async () => NOW),
    list: vi.fn(async (query) => answer(query)),
    watch: vi.fn((query, onChange) => {
      listeners.push(onChange);
      onChange({ type: 'LISTED', source: answer(query) });
    }),
    emit: (change) => listeners.forEach((listener) => listener(change)),
  };
}

/** Stand-ins for the built files, with one file beside them that must never be served. */
export function testFolders() {
  const root = mkdtempSync(`${tmpdir()}/preview-`);
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['plugin', 'host']) mkdirSync(`${root}/${folder}`);
  writeFileSync(`${root}/plugin/plugin-manifest.json`, '{}');
  writeFileSync(`${root}/host/index.html`, 'the page');
  writeFileSync(`${root}/private.json`, '"private"');
  return { plugin: `${root}/plugin`, host: `${root}/host`, react18Host: `${root}/none` };
}

/** A preview on a free loopback port for the length of one test. */
export async function testPreview(source) {
  const preview = await startPreview({ host: '127.0.0.1', port: 0, source, folders: testFolders() });
  onTestFinished(() => preview.close());
  const { port } = new URL(preview.url);

  // Unlike fetch, this sends the path and the Host header as they are given.
  async function send(path, { body, ...options } = {}) {
    const [response] = await once(
      request({ host: '127.0.0.1', port, path, ...options }).end(body),
      'response',
    );
    const content = await text(response);
    const json = response.headers['content-type'] === 'application/json' ? JSON.parse(content) : undefined;
    return { code: response.statusCode, headers: response.headers, content, json };
  }

  async function watch(path, options) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, options);
    const events = [];
    socket.on('message', (message) => events.push(JSON.parse(message)));
    const closed = new Promise((resolve) => socket.on('close', resolve));
    await once(socket, 'open');
    return { events, closed, socket };
  }

  const control = (body) =>
    send('/preview/control', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });

  return { port: Number(port), send, watch, control };
}
