// That two problems are linked must never make the check more lenient.
import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { preflight } from '../testing/judge';
import { alert, budget, certificateRequest, condition, object, operatorPod, pod } from '../testing/objects';

it('is blocked by a dead webhook, whether or not anything has called it', async () => {
  const webhook = {
    name: 'a.example.com',
    failurePolicy: 'Fail',
    clientConfig: { service: { namespace: 'policy', name: 'hook' } },
    rules: [{ operations: ['CREATE'], apiGroups: [''], resources: ['pods'] }],
  };
  const dead = () => idle().add(object('ValidatingWebhookConfiguration', 'policy', { webhooks: [webhook] }));
  const message = 'failed calling webhook "a.example.com": no endpoints available for service "hook"';
  const refused = object('ReplicaSet', 'shop/web-5d8', {
    status: { conditions: [condition('ReplicaFailure=True', { minutes: 2, message })] },
  });
  refused.metadata.labels = { app: 'web' };
  const called = dead().add(
    refused,
    pod('shop/web-1', { node: 'worker-1', owner: 'ReplicaSet/web-5d8' }),
    budget('shop/web', { needs: 1, of: 2, ready: 1, minutes: 2 }),
  );
  for (const cluster of [dead(), called])
    expect((await preflight(cluster)).failed).toEqual(['next-webhook-down']);
});

it('accepts an alert with the problem of the same object, and with no other', async () => {
  const critical = (labels: Record<string, string>) => alert({ ...labels, severity: 'critical' });
  const cordoned = idle()
    .cordoned('worker-1', 60)
    .add(critical({ alertname: 'KubeletDown', node: 'worker-1' }));
  expect((await preflight(cordoned, { accepted: ['next-pool-without-room'] })).state).toBe('ready');
  const failed = idle()
    .annotate('worker-1', { state: 'Degraded', reason: 'it broke' })
    .add(critical({ alertname: 'ClusterOperatorDown', name: 'machine-config' }));
  expect((await preflight(failed, { accepted: ['next-pool-degraded'] })).state).toBe('blocked');
});

it('remembers an old certificate request of a node that has just become unready', async () => {
  const cluster = idle().down('worker-1', 1).add(certificateRequest('worker-1', 60));
  expect((await preflight(cluster)).failed).toContain('next-certificate-pending');
});

it("warns of an Operator's crashing pod, though a node that is down explains its report", async () => {
  const cluster = idle()
    .down('master-1', 60)
    .operatorSays('etcd', 'Degraded=True', { minutes: 55, message: 'node "master-1" not ready' })
    .add(operatorPod('etcd', { state: 'crash-loop', minutes: 50 }));
  const { all } = await preflight(cluster);
  expect(all.find(({ title }) => title.includes('keeps crashing'))?.severity).toBe('warning');
});
