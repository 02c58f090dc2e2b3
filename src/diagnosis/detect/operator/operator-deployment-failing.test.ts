import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { condition, deployment, object } from '../../../assessment/testing/objects';

function refused(minutes: number) {
  const failure = condition('ReplicaFailure=True', { minutes, message: 'exceeded quota' });
  return atOperator('dns', minutes + 4).add(deployment('openshift-dns-operator/dns-operator', 1, failure));
}

it('names the Deployment that has no pod to look at', async () => {
  expect(await judge(refused(35))).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-deployment-failing'],
    chain: ['ClusterOperator/dns', 'Deployment/dns-operator'],
    detail: containing('exceeded quota'),
    symptoms: ['operator-slow'],
  });
});

it('is calm for a moment', async () => {
  expect(await judge(refused(1))).toMatchObject(CALM);
});

it("names the webhook that denies an operand's pods", async () => {
  const message = 'admission webhook "policy.example.com" denied the request';
  const status = { conditions: [condition('ReplicaFailure=True', { minutes: 15, message })] };
  expect(
    await judge(
      atOperator('console', 16).add(object('ReplicaSet', 'openshift-console/console-1', { status })),
    ),
  ).toMatchObject({
    verdict: 'stuck',
    chain: ['ClusterOperator/console', 'ReplicaSet/console-1'],
    detail: containing('Admission webhook policy.example.com'),
  });
});
