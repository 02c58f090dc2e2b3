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
    title: 'Risk SlowDisks may apply to 4.20.9 and 4.20.10',
    links: [url],
  });
});

it('links only to a web address', async () => {
  expect((await readiness(offering(offered('4.20.9', 'False', 'javascript:alert(1)')))).links).toEqual([]);
});
