import { expect, it } from 'vitest';
import { mockApi, page, send, VERSION_PATH } from '../live/testing/mock-api';
import { Messages } from './messages';
import { report } from './report';

const VERSIONS = VERSION_PATH.replace(/\/version$/, '');

async function reportWith(routes: Parameters<typeof mockApi>[0]) {
  const { kubeconfig } = await mockApi(routes);
  const written: string[] = [];
  const messages = new Messages({ write: (text) => written.push(text) });
  const output = await report({ input: { type: 'cluster', kubeconfig }, format: 'json' }, messages);
  return { sources: JSON.parse(output).sources, written };
}

it('names a login that expires on the way', async () => {
  const expired = (response) => send(response, {}, 401);
  const { sources, written } = await reportWith({
    [VERSIONS]: (response) => send(response, page([{ metadata: { name: 'version' } }])),
    '/api/v1/nodes': expired,
  });
  expect(sources.Node).toBe('failed');
  expect(written).toEqual([
    expect.stringMatching(/^Warning: could not read Node objects\. Your login .* expired/),
  ]);
  await expect(reportWith({ [VERSIONS]: expired })).rejects.toThrow(/Your login .* expired/);
});
