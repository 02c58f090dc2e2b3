import { expect, it, vi } from 'vitest';
import { SCENARIOS } from '../simulator/scenarios';
import { simulate } from '../simulator/simulate';
import { checkLocal } from './same-origin';
import { NOW, readerOf, testPreview } from './testing/test-preview';

const logPath = (namespace = 'a', pod = 'b') =>
  `/api/kubernetes/api/v1/namespaces/${namespace}/pods/${pod}/log`;

it('passes on the end of a live log as plain text, within limits of its own', async () => {
  const log = vi.fn(async () => ({ status: 200, text: '<b>line</b>\n' }));
  const { send } = await testPreview({ type: 'cluster', reader: { ...readerOf([]), log } });
  expect(await send(`${logPath()}?container=c&previous=true&tailLines=99999&limitBytes=50`)).toMatchObject({
    content: '<b>line</b>\n',
    headers: { 'content-type': 'text/plain; charset=utf-8' },
  });
  expect(log.mock.calls).toEqual([
    [{ namespace: 'a', pod: 'b', container: 'c', previous: true, tailLines: 1000, limitBytes: 50 }],
  ]);
  expect((await send(`${logPath()}?tailLines=-1`)).code).toBe(400);

  log.mockResolvedValue({ status: 403, text: 'may not' });
  expect((await send(logPath())).json).toMatchObject({ code: 403, message: 'may not' });
});

it('keeps live logs from other machines', () => {
  for (const remoteAddress of ['127.0.0.1', '::1', '::ffff:127.0.0.1'])
    expect(() => checkLocal({ socket: { remoteAddress } })).not.toThrow();
  expect(() => checkLocal({ socket: { remoteAddress: '192.0.2.1' } })).toThrow('only on the machine');
});

it('says that a dump has no logs', async () => {
  const { send } = await testPreview({ type: 'dump', reader: readerOf([]), name: 'a', capturedAt: NOW });
  expect((await send(logPath())).json).toMatchObject({
    code: 404,
    message: expect.stringContaining('not in this dump'),
  });
});

it('ends the previous log of a simulated crash loop with its error', async () => {
  const { id, spec, showAt } = SCENARIOS.find(({ id }) => id.includes('crash'));
  const pod = simulate(spec)
    .objectsAt(showAt)
    .find((object) => object.kind === 'Pod' && JSON.stringify(object).includes('CrashLoopBackOff'));
  const { namespace, name } = pod.metadata;
  const container = pod.spec.containers.at(-1).name;
  const { send } = await testPreview({ type: 'simulator', scenario: id });
  expect(
    (await send(`${logPath(namespace, name)}?container=${container}&previous=true&tailLines=1`)).content,
  ).toMatch(/^F\d{4} [\d:.]{15} +1 .*invalid configuration.*\n$/);
  expect((await send(`${logPath(namespace, name)}?container=other`)).code).toBe(400);
  expect((await send(logPath(namespace, 'gone'))).code).toBe(404);
});
