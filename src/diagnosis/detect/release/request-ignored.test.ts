import { expect, it } from 'vitest';
import { idle } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { NEW, OLD, release } from '../../../assessment/testing/test-cluster';

function rollingBack() {
  const cluster = idle().versionSpec({ desiredUpdate: { version: '4.20.5' } });
  cluster
    .get('ClusterVersion', 'version')
    .status!.history!.push({ ...release('4.20.5'), state: 'Completed' });
  return cluster;
}

it('sees a request that changes no condition', async () => {
  expect(await judge(rollingBack())).toMatchObject({
    verdict: 'stuck',
    problems: ['request-ignored'],
    notes: [],
    commands: ['oc adm upgrade', 'oc adm upgrade --clear'],
  });
});

it('is calm when the version is on offer', async () => {
  const cluster = rollingBack();
  cluster.get('ClusterVersion', 'version').status!.availableUpdates = [release('4.20.5')];
  expect(await judge(cluster)).toMatchObject(CALM);
});

it('sees a migration that has no update graph', async () => {
  const cluster = idle().versionSpec({ desiredUpdate: { version: OLD, architecture: 'Multi' } });
  expect(await judge(cluster)).toMatchObject(CALM);
  expect(await judge(cluster.versionSays('RetrievedUpdates=False', { reason: 'NoChannel' }))).toMatchObject({
    problems: ['request-ignored'],
    evidence: [containing('NoChannel')],
  });
});

it("finds a new version that was patched in over the current release's image", async () => {
  const desiredUpdate = { ...release(OLD), version: NEW };
  expect(await judge(idle().versionSpec({ desiredUpdate }))).toMatchObject({
    verdict: 'stuck',
    problems: ['request-ignored'],
    detail: expect.stringContaining('still has the image of the current release'),
  });
});
