import { expect, it } from 'vitest';
import { RELEASE_OPERATORS } from '../cluster/run-levels';
import { readDrains } from '../diagnosis/detect/drain/drains';
import { atMasters, atOperator, atWorkers, idle, names } from './testing/clusters';
import { budget, pod } from './testing/objects';
import type { TestCluster } from './testing/test-cluster';

const EVIDENCE = [
  'Pod',
  'PodDisruptionBudget',
  'Event',
  'CertificateSigningRequest',
  'DaemonSet',
  'MachineConfigNode',
  'VirtualMachineInstance',
];

/** Less the forecast's lists, which are never watched. */
const asked = async (cluster: TestCluster) =>
  [...(await cluster.snapshot()).values()]
    .map(({ query }) => query)
    .filter(({ kind, listOnly }) => EVIDENCE.includes(kind) && !listOnly);

it('watches no pods when idle', async () => {
  expect((await asked(idle().down('worker-1', 60))).map(({ kind }) => kind)).not.toContain('Pod');
});

it('reads only the pods of the version operator and of the operator that has just begun', async () => {
  expect(await asked(atOperator('dns', 1))).toEqual([
    { kind: 'Pod', namespace: 'openshift-cluster-version' },
    { kind: 'Pod', namespace: 'openshift-dns-operator' },
  ]);
});

it('reads nothing for a young drain or a quick reboot', async () => {
  expect(await asked(atWorkers(30).draining('worker-0', 1).rebooting('worker-1', 1))).toEqual([]);
});

it('reads budgets only where a pod has yet to leave', async () => {
  const cluster = atWorkers(4)
    .draining('worker-1', 3)
    .add(
      pod('shop/web-1', { node: 'worker-1' }),
      pod('logs/collector-1', { node: 'worker-1', owner: 'DaemonSet/collector' }),
      pod('bank/vault-1', { node: 'worker-2' }),
    );
  expect((await asked(cluster)).filter(({ kind }) => kind === 'PodDisruptionBudget')).toEqual([
    { kind: 'PodDisruptionBudget', namespace: 'shop' },
  ]);
});

it('reads every drain and never all pods, when everything is wrong at once', async () => {
  const cluster = atMasters(200).down('master-0', 100);
  for (const name of RELEASE_OPERATORS.keys()) cluster.operatorSays(name, 'Degraded=True', { minutes: 90 });
  for (const [index, node] of names('worker', 100).slice(3).entries()) {
    cluster.addNode(node).draining(node, 50);
    cluster.add(
      pod(`team${index}/app-1`, { node }),
      budget(`team${index}/app`, { needs: 1, of: 2, ready: 1 }),
    );
  }
  const queries = await asked(cluster);
  expect(queries.filter(({ fields }) => fields?.['spec.nodeName'])).toHaveLength(97);
  const wide = queries.filter(({ namespace, name, fields }) => !namespace && !name && !fields);
  expect(wide).toEqual([{ kind: 'CertificateSigningRequest' }]);
});

it('asks Prometheus only when idle, or while something looks wrong', async () => {
  const asksForAlerts = async (cluster) =>
    [...(await cluster.snapshot()).values()].some(({ query }) => query.kind === 'Alert');
  expect(await asksForAlerts(idle())).toBe(true);
  expect(await asksForAlerts(atOperator('dns', 6))).toBe(false);
  expect(await asksForAlerts(atWorkers(30).draining('worker-0', 1))).toBe(false);
  expect(await asksForAlerts(atWorkers(30).draining('worker-0', 9))).toBe(true);
});

it('tells a drain that was not looked into from one that is loading', async () => {
  const diagnosis = await atWorkers(30).draining('worker-0', 1).diagnose();
  expect(readDrains(diagnosis)[0].missing).toMatchObject([{ query: { kind: 'Pod' }, state: 'not-asked' }]);
});
