import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { readiness } from '../testing/judge';
import { condition } from '../testing/objects';
import { release } from '../testing/test-cluster';

const offered = (version: string, recommended: string, url: string) => ({
  release: release(version),
  risks: [{ name: 'SlowDisks', message: 'Disks may be slow.', url }],
  conditions: [condition(`Recommended=${recommended}`)],
});

const offering = (...updates: ReturnType<typeof offered>[]) =>
  idle().edit('ClusterVersion', 'version', ({ status }) => (status!.conditionalUpdates = updates));

it('is one note for each risk, with the versions that it may apply to', async () => {
  const url = 'https://example.com/risk';
  const cluster = offering(
    offered('4.20.10', 'False', url),
    offered('4.20.9', 'Unknown', url),
    offered('4.20.12', 'True', url),
  );
  expect(await readiness(cluster)).toMatchObject({
    state: 'ready',
    rules: ['next-update-risk'],
    title: 'Known risk SlowDisks may apply to 4.20.9 and 4.20.10',
    links: [url],
  });
});

it('links only to a web address', async () => {
  expect((await readiness(offering(offered('4.20.9', 'False', 'javascript:alert(1)')))).links).toEqual([]);
});

it.each([
  ['False', 'blocked', 'Known risk SlowDisks applies to 4.20.9'],
  ['Unknown', 'blocked', 'Known risk SlowDisks could not be ruled out for 4.20.9'],
  ['True', 'ready', undefined],
])('judges a target whose Recommended is %s', async (recommended, state, title) => {
  const found = await readiness(offering(offered('4.20.9', recommended, '')), { target: '4.20.9' });
  expect([found.state, found.title]).toEqual([state, title]);
});

it('blames only the risks that match', async () => {
  const update = offered('4.20.9', 'False', '');
  update.risks.push({ name: 'OnlyOnAzure', message: 'Azure disks detach.', url: '' });
  update.conditions[0].reason = 'SlowDisks';
  expect((await readiness(offering(update), { target: '4.20.9', accepted: ['SlowDisks'] })).state).toBe(
    'ready',
  );
});

it('does not know the risks of a version that is not on offer', async () => {
  expect(await readiness(idle(), { target: '4.20.9' })).toMatchObject({
    state: 'incomplete',
    unchecked: ['next-target-risk'],
  });
});
