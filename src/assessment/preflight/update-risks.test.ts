import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { preflight } from '../testing/judge';
import { alert, condition } from '../testing/objects';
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
  expect(await preflight(cluster)).toMatchObject({
    state: 'ready',
    rules: ['next-update-risk'],
    title: 'Known risk SlowDisks may apply to 4.20.9 and 4.20.10',
    links: [url],
  });
});

it('links only to a web address', async () => {
  expect((await preflight(offering(offered('4.20.9', 'False', 'javascript:alert(1)')))).links).toEqual([]);
});

it.each([
  ['False', 'blocked', 'Known risk SlowDisks applies to 4.20.9'],
  ['Unknown', 'blocked', 'Known risk SlowDisks could not be ruled out for 4.20.9'],
  ['True', 'ready', undefined],
])('judges a target whose Recommended is %s', async (recommended, state, title) => {
  const found = await preflight(offering(offered('4.20.9', recommended, '')), { target: '4.20.9' });
  expect([found.state, found.title]).toEqual([state, title]);
});

it('blames only the risks that match', async () => {
  const update = offered('4.20.9', 'False', '');
  update.risks.push({ name: 'OnlyOnAzure', message: 'Azure disks detach.', url: '' });
  update.conditions[0].reason = 'SlowDisks';
  expect((await preflight(offering(update), { target: '4.20.9', accepted: ['SlowDisks'] })).state).toBe(
    'ready',
  );
});

it('does not know the risks of a version that is not on offer', async () => {
  expect(await preflight(idle(), { target: '4.20.9' })).toMatchObject({
    state: 'incomplete',
    unchecked: ['next-target-risk'],
  });
});

const withRisk = (risk: string, status: string, reason: string) =>
  idle().edit('ClusterVersion', 'version', (version) => {
    const conditions = [{ type: 'Recommended', status, reason }];
    version.status.conditionalUpdates = [
      { release: { version: '4.20.12' }, risks: [{ name: risk }], conditions },
    ];
  });

it('shows a risk that was accepted in ClusterVersion as accepted, and not as passed', async () => {
  const cluster = withRisk('SlowAttach', 'True', 'AllExposedRisksAccepted').versionSpec({
    desiredUpdate: { acceptRisks: [{ name: 'SlowAttach' }] },
  });
  const found = await preflight(cluster, { target: '4.20.12' });
  expect(found).toMatchObject({ state: 'ready', title: 'Known risk SlowAttach applies to 4.20.12' });
  expect(found.checks).toContainEqual(
    expect.objectContaining({ id: 'next-target-risk', state: 'failed', accepted: true }),
  );
});

it('leaves a risk that stands for a budget at its limit to the drain forecast', async () => {
  const cluster = withRisk('PodDisruptionBudgetAtLimit', 'False', 'PodDisruptionBudgetAtLimit');
  expect(await preflight(cluster, { target: '4.20.12' })).toMatchObject({ state: 'ready', severity: 'info' });
});

it('keeps a risk whose name is also that of an alert that no check counts', async () => {
  const cluster = offering(offered('4.20.9', 'False', '')).add(
    alert({ alertname: 'SlowDisks', severity: 'warning' }),
  );
  expect((await preflight(cluster, { target: '4.20.9' })).state).toBe('blocked');
});
