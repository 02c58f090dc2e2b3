// @vitest-environment jsdom
import { consoleFetch, consoleFetchJSON } from '@openshift-console/dynamic-plugin-sdk';
import { beforeEach, expect, it, vi } from 'vitest';
import { machineConfig, NODES, podsIn } from '../cluster/queries';
import { readQuery, readTime } from './requests';

vi.mock('@openshift-console/dynamic-plugin-sdk', () => ({
  consoleFetch: vi.fn(),
  consoleFetchJSON: vi.fn(),
}));
beforeEach(() => vi.resetAllMocks());

const page = (name, next) => ({
  metadata: { continue: next },
  items: [{ metadata: { name, resourceVersion: '7', managedFields: [{}] } }],
});
const whole = { metadataOnly: false };

it('reads every page of a list, with its selectors', async () => {
  consoleFetchJSON.mockResolvedValueOnce(page('a', 'next')).mockResolvedValueOnce(page('b'));
  const { items, failure } = await readQuery(podsIn('shop', { matchLabels: { app: 'db' } }), whole);
  expect(failure).toBeNull();
  expect(items.map(({ metadata }) => [metadata.name, metadata.managedFields])).toEqual([
    ['a', undefined],
    ['b', undefined],
  ]);
  expect(consoleFetchJSON.mock.lastCall[0]).toBe(
    '/api/kubernetes/api/v1/namespaces/shop/pods?limit=500&labelSelector=app%3Ddb&continue=next',
  );
});

it('gives the pages so far with the failure of a later one', async () => {
  consoleFetchJSON.mockResolvedValueOnce(page('a', 'next')).mockRejectedValueOnce({ code: 410 });
  expect(await readQuery(NODES, whole)).toMatchObject({
    items: [{ metadata: { name: 'a' } }],
    failure: 'failed',
  });
});

it('asks for metadata alone to verify a watch', async () => {
  consoleFetchJSON.mockResolvedValue(page('a'));
  const { items } = await readQuery(NODES, { metadataOnly: true });
  expect(items).toEqual([{ metadata: { name: 'a', resourceVersion: '7' } }]);
  expect(consoleFetchJSON.mock.lastCall[2].headers.Accept).toContain('as=PartialObjectMetadataList');
});

it('drops the contents of a MachineConfig', async () => {
  consoleFetchJSON.mockResolvedValue({
    metadata: { name: 'rendered' },
    spec: { osImageURL: 'os', config: { pullSecret: 'secret' } },
  });
  expect((await readQuery(machineConfig('rendered'), whole)).items[0].spec).toEqual({ osImageURL: 'os' });
});

it('takes the time from a 403, and from no other error', async () => {
  const response = new Response('', { headers: { Date: 'Sun, 01 Mar 2026 10:00:00 GMT' } });
  consoleFetch.mockRejectedValueOnce({ code: 403, response }).mockRejectedValueOnce({ code: 502, response });
  expect(await readTime()).toEqual({ time: Date.parse('2026-03-01T10:00:00Z'), version: undefined });
  await expect(readTime()).rejects.toMatchObject({ code: 502 });
});
