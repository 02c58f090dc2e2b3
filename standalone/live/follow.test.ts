import type { ServerResponse } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ALERTS, NODES } from '../../src/cluster/queries';
import type { Query } from '../../src/cluster/snapshot';
import { connect } from './connect';
import { mockApi, named, page, QUICK, send } from './testing/mock-api';

const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 60_000, interval: 5 });
const line = (type: string, object: object) => `${JSON.stringify({ type, object })}\n`;

async function watching(query: Query = NODES, { timing = QUICK, status = 200, names = ['a'] } = {}) {
  const cluster = { status, names };
  const watches: { response: ServerResponse; from: string | null }[] = [];
  const api = await mockApi({
    '/api/v1/nodes': (response, parameters) => {
      if (!parameters.has('watch'))
        return send(response, page(cluster.names.map((name) => named(name))), cluster.status);
      response.flushHeaders();
      watches.push({ response, from: parameters.get('resourceVersion') });
    },
  });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const received: string[] = [];
  (await connect(api, timing)).watch(
    query,
    (change) => {
      const [label, objects] =
        change.type === 'LISTED'
          ? [change.source.state, change.source.items]
          : [change.type, [change.object]];
      received.push(
        [label, ...objects.map((object) => object.metadata.name + ('secret' in object ? '!' : ''))].join(' '),
      );
    },
    stop.signal,
  );
  return {
    api,
    cluster,
    stop,
    watch: (index: number) => eventually(() => (expect(watches[index]).toBeDefined(), watches[index])),
    sees: (...changes: string[]) => eventually(() => expect(received).toEqual(changes)),
  };
}

it('delivers trimmed changes, however the bytes are split', async () => {
  const { watch, sees } = await watching();
  const events =
    line('ADDED', { ...named('ü'), secret: 1 }) + line('MODIFIED', named('a')) + line('DELETED', named('a'));
  const { response } = await watch(0);
  for (const byte of Buffer.from(events)) await new Promise((done) => response.write(Buffer.of(byte), done));
  await sees('ready a', 'ADDED ü', 'MODIFIED a', 'DELETED a');
});

it('renews a watch from its last bookmark without listing again', async () => {
  const { watch, sees } = await watching();
  (await watch(0)).response.end(line('BOOKMARK', { metadata: { resourceVersion: '7' } }));
  expect([(await watch(0)).from, (await watch(1)).from]).toEqual(['1', '7']);
  await sees('ready a');
});

it('lists again after 410', async () => {
  const { cluster, watch, sees } = await watching();
  const { response } = await watch(0);
  cluster.names = ['b'];
  response.write(line('ERROR', { code: 410 }));
  await sees('ready a', 'ready b');
});

it('reports an outage once, and recovers', async () => {
  const { api, cluster, watch, sees } = await watching();
  await watch(0);
  api.goDown();
  await sees('ready a', 'failed');
  cluster.names = ['b'];
  api.comeBack();
  (await watch(1)).response.write(line('ADDED', named('c')));
  await sees('ready a', 'failed', 'ready b', 'ADDED c');
});

it('replaces a watch that has gone silent', async () => {
  const { watch } = await watching(NODES, { timing: { ...QUICK, watch: 1, silence: 2000 } });
  expect((await watch(1)).from).toBe('1');
});

it('notices a permission that is granted later', async () => {
  const { cluster, sees } = await watching(NODES, { status: 403 });
  await sees('forbidden');
  cluster.status = 200;
  await sees('forbidden', 'ready a');
});

it('changes the state of a named object as it comes and goes', async () => {
  const { watch, sees } = await watching({ kind: 'Node', name: 'a' }, { names: [] });
  (await watch(0)).response.write(
    ['ADDED', 'MODIFIED', 'DELETED'].map((type) => line(type, named('a'))).join(''),
  );
  await sees('absent', 'ready a', 'MODIFIED a', 'absent');
});

it('hangs up when the signal aborts', async () => {
  const { stop, watch, sees } = await watching();
  const { response } = await watch(0);
  stop.abort();
  await eventually(() => expect(response.closed).toBe(true));
  await sees('ready a');
});

it('has no alerts without monitoring', async () => {
  await (await watching(ALERTS)).sees('absent');
});
