import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { UserError } from '../user-error';
import { startPreview } from './server';
import { NOW, readerOf, testFolders, testPreview } from './testing/test-preview';

const NODES = '/api/kubernetes/api/v1/nodes';
const VERSION = '/api/kubernetes/apis/config.openshift.io/v1/clusterversions/version';
const patiently = { timeout: 60_000 };

const node = (name, labels = {}) => ({ kind: 'Node', metadata: { name, labels } });
const names = ({ json }) => json.items.map(({ metadata }) => metadata.name);
const serve = (reader) => testPreview({ type: 'cluster', reader });

it('says in the terminal, once for each outage, why the cluster does not answer', async () => {
  const terminal = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => terminal.mockRestore());
  const reader = readerOf([{ kind: 'ClusterVersion', metadata: { name: 'version' } }]);
  const { send } = await serve(reader);
  for (const code of [502, 502, 200, 502]) {
    if (code === 502) reader.now.mockRejectedValueOnce(new UserError('Run oc login.'));
    expect((await send(VERSION)).code).toBe(code);
  }
  expect(terminal.mock.calls).toEqual([['Run oc login.'], ['Run oc login.']]);
});

it('says in the terminal, once, why alerts cannot be read', async () => {
  const terminal = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => terminal.mockRestore());
  const { send } = await serve({ list: async () => ({ state: 'failed', items: [], cause: 'No token.' }) });
  await Promise.all([1, 2].map(() => send('/api/prometheus/api/v1/rules')));
  expect(terminal.mock.calls).toEqual([['Could not read Alert objects. No token.']]);
});

describe('starting', () => {
  const start = (options) =>
    startPreview({
      host: '127.0.0.1',
      port: 0,
      source: { type: 'simulator' },
      folders: testFolders(),
      ...options,
    });

  it('explains a port that is in use', async () => {
    const { port } = await serve(readerOf([]));
    await expect(start({ port })).rejects.toThrow(
      new UserError(
        `Port ${port} on 127.0.0.1 is in use. Stop the program that has it, or choose another port.`,
      ),
    );
  });

  it('names the scenarios when given an unknown one', async () => {
    await expect(start({ source: { type: 'simulator', scenario: 'nope' } })).rejects.toThrow(
      /No scenario "nope".*healthy/,
    );
  });

  it('says what to do when nothing is built', async () => {
    await expect(start({ folders: { plugin: `${testFolders().plugin}/none` } })).rejects.toThrow(
      'npm run build',
    );
  });
});

describe('pages and files', () => {
  it('gives every console path the page, and a missing file a 404', async () => {
    const { send } = await serve(readerOf([]));
    for (const path of [
      '/',
      '/k8s/cluster/nodes/a.b',
      '/api/kubernetes/api/v1/namespaces/a/pods/b/log?previous=true',
    ]) {
      expect((await send(path, { headers: { Accept: 'text/html' } })).content).toBe('the page');
    }
    expect((await send('/api/plugins/name/plugin-manifest.json')).json).toEqual({});
    expect((await send('/api/plugins/name/missing.js')).code).toBe(404);
    expect((await send('/?react=18')).json.message).toContain('not built');
  });

  it('tells the page of a dump and its time', async () => {
    const { send } = await testPreview({
      type: 'dump',
      reader: readerOf([]),
      origin: { type: 'dump', name: 'gather' },
      capturedAt: NOW,
    });
    expect((await send('/preview/state')).json).toEqual({
      type: 'dump',
      origin: { type: 'dump', name: 'gather' },
      capturedAt: '2026-03-01T10:00:00.000Z',
    });
  });
});

describe('reading', () => {
  it('dates ClusterVersion by the cluster’s clock, and fails when the cluster does not answer', async () => {
    const reader = readerOf([{ kind: 'ClusterVersion', metadata: { name: 'version' } }]);
    const { send } = await serve(reader);
    expect(Date.parse((await send(VERSION)).headers.date)).toBe(NOW);
    reader.now.mockRejectedValue(new Error('token abc expired'));
    const refused = await send(VERSION);
    expect(refused.code).toBe(502);
    expect(refused.content).not.toContain('abc');
  });

  it.each([
    ['forbidden', 403],
    ['absent', 404],
    ['failed', 502],
  ])('answers a source that is %s with %i', async (state, code) => {
    const { send } = await serve(readerOf([], state));
    for (const path of [NODES, VERSION, '/api/prometheus/api/v1/rules'])
      expect((await send(path)).code).toBe(code);
  });

  it('pages through the list as it first stood, then sends only what changed since', async () => {
    const objects = ['a', 'b', 'c'].map((name) => node(name));
    const reader = readerOf(objects);
    const { send, watch } = await serve(reader);
    const first = await send(`${NODES}?limit=2`);
    objects.splice(1, 2, node('b', { changed: 'yes' }), node('d'));
    const second = await send(`${NODES}?limit=2&continue=${first.json.metadata.continue}`);
    expect([names(first), names(second), second.json.metadata.continue]).toEqual([
      ['a', 'b'],
      ['c'],
      undefined,
    ]);

    const { events, closed } = await watch(
      `${NODES}?watch=true&resourceVersion=${second.json.metadata.resourceVersion}`,
    );
    reader.emit({ type: 'DELETED', object: node('a') });
    reader.emit({ type: 'LISTED', source: { state: 'failed', items: [] } });
    await closed;
    expect(events.map(({ type, object }) => `${type} ${object.metadata.name}`)).toEqual([
      'MODIFIED b',
      'ADDED d',
      'DELETED c',
      'DELETED a',
    ]);
  });

  it('answers each list that no watch follows with what is there now', async () => {
    const objects = [];
    const { send } = await serve(readerOf(objects));
    for (const name of ['a', 'b']) {
      objects[0] = node(name);
      expect(names(await send(NODES))).toEqual([name]);
    }
  });

  it('breaks off a list that the source has only in part', async () => {
    const { send } = await serve(readerOf([node('a')], 'partial'));
    const first = await send(`${NODES}?limit=250`);
    expect(names(first)).toEqual(['a']);
    expect((await send(`${NODES}?limit=250&continue=${first.json.metadata.continue}`)).code).toBe(500);
  });

  it('answers 410 for a list that it does not remember', async () => {
    const { send } = await serve(readerOf([]));
    expect((await send(`${NODES}?continue=9-250`)).code).toBe(410);
  });
});

describe('the simulator’s controls', () => {
  const simulator = () => testPreview({ type: 'simulator' });

  it('wait for the first page before playing, and then leave a pause alone', async () => {
    const { send, watch, control } = await simulator();
    const isPaused = async () => (await send('/preview/state')).json.paused;
    expect(await isPaused()).toBe(true);
    await watch('/preview/state');
    expect(await isPaused()).toBe(false);
    await control({ paused: true });
    await watch('/preview/state');
    expect(await isPaused()).toBe(true);
  });

  it('move the cluster’s time', async () => {
    const { send, control } = await simulator();
    const timeAt = async (minute) => {
      await control({ minute, paused: true });
      return Date.parse((await send(VERSION)).headers.date);
    };
    expect((await timeAt(30)) - (await timeAt(10))).toBe(20 * 60_000);
  });

  it.each([
    [{ outage: 'down' }, 502, 502],
    [{ outage: 'not-found' }, 404, 200],
    [{ forbidden: ['Node'] }, 200, 403],
    [{ absent: ['Node'] }, 200, 404],
  ])('%j gives %i for ClusterVersion and %i for nodes, until another scenario', async (fault, ...codes) => {
    const { send, control } = await simulator();
    const currentCodes = async () => [(await send(VERSION)).code, (await send(NODES)).code];
    const { json } = await control(fault);
    expect(await currentCodes()).toEqual(codes);
    await control({ scenario: json.scenario });
    expect(await currentCodes()).toEqual([200, 200]);
  });

  it('freeze requests until the thaw', async () => {
    const { send, control } = await simulator();
    await control({ outage: 'frozen' });
    const order = [];
    const frozen = send(VERSION).then(({ code }) => order.push(code));
    await send('/preview/state');
    order.push('thaw');
    await control({ outage: 'none' });
    await frozen;
    expect(order).toEqual(['thaw', 200]);
  });

  it('work over the open socket while requests are frozen', async () => {
    const { send, watch, control } = await simulator();
    const { socket, closed } = await watch('/preview/state');
    await control({ outage: 'frozen' });
    const frozen = send(VERSION);
    socket.send(JSON.stringify({ outage: 'none' }));
    expect((await frozen).code).toBe(200);
    socket.send('{');
    expect(await closed).toBe(1008);
  });

  it('make a list start again after a reconnect, even if its watch was not yet open', async () => {
    const { send, watch, control } = await simulator();
    const { resourceVersion } = (await send(NODES)).json.metadata;
    await control({ reconnect: true });
    await expect(watch(`${NODES}?watch=true&resourceVersion=${resourceVersion}`)).rejects.toThrow('410');
  });

  it('silence a watch, and drop it afterwards', async () => {
    const { watch, control } = await simulator();
    const { json } = await control({ minute: 0, paused: true });
    const { events, closed } = await watch(`${NODES}?watch=true`);
    await expect.poll(() => events.length, patiently).toBeGreaterThan(0);
    await control({ outage: 'stale', minute: json.minutes });
    await control({ outage: 'none' });
    await closed;
    expect(events.filter(({ type }) => type !== 'ADDED')).toEqual([]);
  });

  it.each([
    [{ scenario: 'nope' }, 'No scenario "nope"'],
    [{ sped: 2 }, 'No control "sped"'],
    [{ speed: -1 }, '"speed" must be a number'],
    [{ forbidden: ['Secret'] }, '"forbidden" must be a list of kinds'],
    ['{', 'one JSON object'],
    [{ scenario: 'x'.repeat(20_000) }, 'at most 10000 bytes'],
  ])('refuse bad input (%#)', async (body, message) => {
    const { control } = await simulator();
    expect((await control(body)).json.message).toContain(message);
  });
});
