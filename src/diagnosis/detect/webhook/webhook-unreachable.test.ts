import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';
import { budget, condition, object, pod } from '../../../assessment/testing/objects';

const message =
  'Internal error occurred: failed calling webhook "inject.example.com": no endpoints available';

const configuration = (namespace = 'tracing') =>
  object('MutatingWebhookConfiguration', 'tracer', {
    webhooks: [
      {
        name: 'inject.example.com',
        failurePolicy: 'Fail',
        clientConfig: { service: { namespace, name: 'injector' } },
      },
    ],
  });

function refusedReplicaSet(id, app) {
  const replicaSet = object('ReplicaSet', id, {
    status: { conditions: [condition('ReplicaFailure=True', { minutes: 30, message })] },
  });
  replicaSet.metadata.labels = { app };
  return replicaSet;
}

const blockedDrain = (minutes) =>
  atWorkers(31)
    .draining('worker-1', minutes)
    .add(
      pod('shop/web-1', { node: 'worker-1' }),
      budget('shop/web', { needs: 1, of: 2, ready: 1, minutes }),
      refusedReplicaSet('shop/web-5d8', 'web'),
    );

const rejectedManifest = () =>
  atOperator('etcd', 20).versionSays('Failing=True', {
    minutes: 20,
    reason: 'UpdatePayloadFailed',
    message: `Could not update configmap "openshift-etcd-operator/config" (80 of 950): ${message}`,
  });

it('follows a drain through its budget and ReplicaSet to a webhook that refuses its own pod', async () => {
  expect(
    await judge(blockedDrain(30).add(configuration(), refusedReplicaSet('tracing/injector-7f9', 'injector'))),
  ).toMatchObject({
    verdict: 'stuck',
    problems: ['webhook-unreachable'],
    chain: [
      'MutatingWebhookConfiguration/tracer',
      'ReplicaSet/injector-7f9',
      'ReplicaSet/web-5d8',
      'PodDisruptionBudget/web',
    ],
    detail: containing('cannot come back by itself'),
    disruptive: [containing('"failurePolicy":"Ignore"')],
    symptoms: expect.arrayContaining(['drain-waits-for-replicas']),
  });
});

it('is only as grave as what it holds up', async () => {
  expect(await judge(blockedDrain(3).add(configuration()))).toMatchObject({
    problems: [],
    notes: ['webhook-unreachable'],
  });
});

it("leads from a rejected manifest to the webhook's crashing pod", async () => {
  const slice = object('EndpointSlice', 'tracing/injector-x', {
    endpoints: [{ conditions: { ready: false }, targetRef: { name: 'injector-1' } }],
  });
  slice.metadata.labels = { 'kubernetes.io/service-name': 'injector' };
  expect(
    await judge(
      rejectedManifest().add(configuration(), slice, pod('tracing/injector-1', { state: 'crash-loop' })),
    ),
  ).toMatchObject({
    problems: ['webhook-unreachable'],
    chain: ['MutatingWebhookConfiguration/tracer', 'Pod/injector-1', 'ConfigMap/config'],
  });
});

it("does not offer to bypass one of the platform's own webhooks", async () => {
  expect((await judge(rejectedManifest().add(configuration('openshift-multus')))).disruptive).toEqual([]);
});

it('still names the webhook when its configuration cannot be read', async () => {
  expect(await judge(rejectedManifest().without('MutatingWebhookConfiguration'))).toMatchObject({
    verdict: 'stuck',
    title: 'Admission webhook inject.example.com does not answer',
  });
});

it('follows the bypass of a webhook with the command that undoes it', async () => {
  const { commands } = await judge(blockedDrain(30).add(configuration()));
  expect(commands?.slice(-2)).toEqual([
    containing('"failurePolicy":"Ignore"'),
    containing('"failurePolicy":"Fail"'),
  ]);
});
