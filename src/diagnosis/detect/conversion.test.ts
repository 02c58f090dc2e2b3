import { expect, it } from 'vitest';
import { atOperator, idle } from '../../assessment/testing/clusters';
import { judge, preflight } from '../../assessment/testing/judge';
import { condition, object } from '../../assessment/testing/objects';

const clientConfig = { service: { namespace: 'shop', name: 'convert' } };
const definition = (name: string) =>
  object('CustomResourceDefinition', name, { spec: { conversion: { webhook: { clientConfig } } } });
const NAMES = ['gadgets.example.com', 'widgets.example.com'];

function probed(status: string, minutes = 600, cluster = idle()) {
  const message = NAMES.map((name) => `${name}: dial tcp 172.30.0.9:443: connection refused`).join('\n');
  const conditions = [condition(`CRDConversionWebhookConfigurationError=${status}`, { minutes, message })];
  return cluster.add(
    object('KubeAPIServer', 'cluster', { status: { conditions } }),
    ...NAMES.map(definition),
  );
}

it('is one finding for each Service, and lists no definitions', async () => {
  expect(await preflight(probed('True'))).toMatchObject({
    state: 'blocked',
    rules: ['next-conversion-webhook-down'],
    chain: [...NAMES.map((name) => `CustomResourceDefinition/${name}`), 'Service/convert'],
    commands: ['oc -n shop get pods -o wide'],
  });
  const queries = [...(await probed('True').snapshot()).values()].map(({ query }) => query);
  expect(queries.filter(({ kind, name }) => kind === 'CustomResourceDefinition' && !name)).toEqual([]);
});

it('does not block while it answers, or has only just stopped', async () => {
  expect(await preflight(probed('False'))).toMatchObject({ state: 'ready', rules: [] });
  expect((await preflight(probed('True', 1))).state).toBe('ready');
});

it('is found by its endpoints where the KubeAPIServer cannot be read', async () => {
  expect((await preflight(probed('True').without('KubeAPIServer'))).rules).toEqual([
    'next-conversion-webhook-down',
  ]);
  const slice = object('EndpointSlice', 'shop/convert-1', { endpoints: [{ conditions: { ready: true } }] });
  slice.metadata.labels = { 'kubernetes.io/service-name': 'convert' };
  expect((await preflight(probed('True').without('KubeAPIServer').add(slice))).state).toBe('ready');
  const blind = probed('True').without('KubeAPIServer').without('CustomResourceDefinition');
  expect((await preflight(blind)).unchecked).toEqual(['next-conversion-webhook-down']);
});

it('explains a garbage collector that fails during an update', async () => {
  const cluster = atOperator('kube-controller-manager', 60).operatorSays(
    'kube-controller-manager',
    'Degraded=True',
    {
      minutes: 50,
      reason: 'GarbageCollector_Error',
      message: 'GarbageCollectorDegraded: alerts firing: GarbageCollectorSyncFailed',
    },
  );
  expect(await judge(probed('True', 600, cluster))).toMatchObject({
    verdict: 'stuck',
    problems: ['conversion-webhook-unreachable'],
  });
});
