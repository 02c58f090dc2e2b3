import { expect, it } from 'vitest';
import { atOperator, idle } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { deployment, pod } from '../../../assessment/testing/objects';
import { NEW } from '../../../assessment/testing/test-cluster';

const ID = 'openshift-cluster-version/cluster-version-operator';
/** As in a dump that has only the pods. */
const atDns = (minutes: number) =>
  atOperator('dns', minutes).remove('Deployment', 'cluster-version-operator');
const crashing = (minutes: number) => pod(`${ID}-5d8f7-x2k4q`, { state: 'crash-loop', minutes });

it('says that the status is stale, above what that status claims', async () => {
  expect(await judge(atDns(40).callsOverdue('dns').add(crashing(39)))).toMatchObject({
    verdict: 'stuck',
    problems: ['version-operator-down'],
    chain: ['Deployment/cluster-version-operator', 'Pod/cluster-version-operator-5d8f7-x2k4q'],
    detail: containing('out of date'),
    symptoms: ['operator-slow'],
  });
});

it('explains a request that nothing answers', async () => {
  expect(await judge(idle().request(NEW).add(deployment(ID, 0)))).toMatchObject({
    problems: ['version-operator-down'],
    commands: expect.arrayContaining([containing('--replicas=1')]),
  });
});

it('is calm while it restarts, or while another of its pods runs', async () => {
  expect(await judge(atDns(20).add(crashing(1)))).toMatchObject(CALM);
  expect(await judge(atDns(20).add(crashing(20), pod(`${ID}-6e9a8-abcde`)))).toMatchObject(CALM);
});

it('folds beneath the lost node that ran it', async () => {
  const stranded = pod(`${ID}-5d8f7-x2k4q`, { state: 'not-ready', minutes: 45, node: 'master-0' });
  expect(await judge(atDns(50).down('master-0', 45).add(stranded))).toMatchObject({
    problems: ['node-not-ready'],
    symptoms: ['version-operator-down', 'operator-slow'],
  });
});
