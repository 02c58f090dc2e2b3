import { expect, it } from 'vitest';
import { idle } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { pod } from '../../../assessment/testing/objects';
import { NEW } from '../../../assessment/testing/test-cluster';

const downloading = (state: 'image-pull' | 'creating', minutes: number) =>
  idle().request(NEW).add(pod('openshift-cluster-version/version-abcde', { state, minutes }));

it('names the pod that cannot pull the release', async () => {
  expect(await judge(downloading('image-pull', 12))).toMatchObject({
    verdict: 'stuck',
    problems: ['release-pod-failing'],
    chain: ['ClusterVersion/version', 'Pod/version-abcde'],
    symptoms: ['release-pending'],
  });
});

it('is as grave as the refusal that it explains, though each try has a new pod', async () => {
  const cluster = downloading('image-pull', 1).versionSays('ReleaseAccepted=False', {
    reason: 'RetrievePayload',
  });
  expect(await judge(cluster)).toMatchObject({ verdict: 'stuck', problems: ['release-pod-failing'] });
});

it('says nothing of a pod that is only starting', async () => {
  expect(await judge(downloading('creating', 1))).toMatchObject({ ...CALM, notes: ['release-pending'] });
});

it.each([
  [NEW, ['release-pod-failing']],
  ['4.20.1', []],
])('blames the pod of release %s only if that is the one requested', async (version, problems) => {
  const failing = pod(`openshift-cluster-version/version-${version}-abcde`, { state: 'image-pull' });
  expect((await judge(idle().request(NEW).add(failing))).problems).toEqual(problems);
});
