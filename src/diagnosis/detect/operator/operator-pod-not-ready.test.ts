import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { daemonSet, pod } from '../../../assessment/testing/objects';

const unready = (minutes: number) =>
  pod('openshift-dns/dns-default-abcde', {
    state: 'not-ready',
    minutes,
    node: 'worker-1',
    owner: 'DaemonSet/dns-default',
  });

it('names the pod that holds a rollout, above its DaemonSet', async () => {
  const cluster = atOperator('dns', 35).add(unready(34), daemonSet('openshift-dns/dns-default', 1, 6));
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-pod-not-ready'],
    chain: ['ClusterOperator/dns', 'DaemonSet/dns-default', 'Pod/dns-default-abcde'],
    symptoms: expect.arrayContaining(['daemonset-not-rolling-out']),
  });
});

it('is calm while the rollout goes on around the pod', async () => {
  const replaced = pod('openshift-dns/dns-default-fghij', { minutes: 1, owner: 'DaemonSet/dns-default' });
  expect(await judge(atOperator('dns', 25).add(unready(24), replaced))).toMatchObject(CALM);
});

it('ignores a pod that was unready before the update', async () => {
  expect(await judge(atOperator('dns', 25).add(unready(600)))).toMatchObject(CALM);
});
