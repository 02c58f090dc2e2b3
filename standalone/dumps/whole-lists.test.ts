import { expect, it } from 'vitest';
import {
  ALERTS,
  ALL_BUDGETS,
  NODES,
  OPERATORS,
  PODS_WITHOUT_WORKLOAD,
  podsOn,
} from '../../src/cluster/queries';
import { RELEASE_OPERATORS } from '../../src/cluster/run-levels';
import { budget, clusterVersion, daemonPod, list, node, pod, toJson } from './testing/sample-cluster';
import { fileOf, folderOf, open } from './testing/saved-files';

const MAIN = [clusterVersion(), node('worker-0'), node('worker-1')];
const DAEMONS = [daemonPod('worker-0'), daemonPod('worker-1')];
const counting = (namespace: string) => ({ ...budget(namespace, 'a'), status: { currentHealthy: 1 } });
const named = (kind: string, namespace?: string) => ({ kind, metadata: { name: 'a', namespace } });
const launcher = (namespace: string) => ({
  kind: 'Pod',
  metadata: {
    name: 'virt-launcher-a',
    namespace,
    ownerReferences: [{ kind: 'VirtualMachineInstance', name: 'a' }],
  },
});
const VMIS = { kind: 'VirtualMachineInstance' };

async function stateOf(query, ...documents: unknown[]) {
  const { dump } = await open(...documents.map((document) => fileOf(toJson(document))));
  return (await dump.list(query)).state;
}

it.each([
  [
    'ready',
    'budgets of the platform and a project',
    ALL_BUDGETS,
    [budget('openshift-dns', 'a'), budget('shop', 'a')],
  ],
  ['partial', 'budgets of one project', ALL_BUDGETS, [budget('shop', 'a')]],
  ['partial', 'budgets of two projects', ALL_BUDGETS, [budget('shop', 'a'), budget('web', 'a')]],
  ['ready', 'pods of every node', PODS_WITHOUT_WORKLOAD, [...DAEMONS, pod('shop', 'a'), counting('shop')]],
  ['partial', 'pods of one node', PODS_WITHOUT_WORKLOAD, [DAEMONS[0], pod('shop', 'a')]],
  [
    'partial',
    "no pod of a budget's project",
    PODS_WITHOUT_WORKLOAD,
    [...DAEMONS, pod('web', 'a'), counting('shop')],
  ],
  [
    'partial',
    'pods chosen by a selector',
    podsOn('worker-0'),
    [pod('openshift-etcd', 'a'), pod('shop', 'a')],
  ],
  [
    'ready',
    "one project's machines and all pods",
    VMIS,
    [named(VMIS.kind, 'shop'), launcher('shop'), ...DAEMONS],
  ],
  [
    'partial',
    'the pod of a machine that it lacks',
    VMIS,
    [named(VMIS.kind, 'shop'), launcher('shop'), launcher('web'), ...DAEMONS],
  ],
  [
    'partial',
    "one project's Operators",
    { kind: 'ClusterServiceVersion' },
    [named('ClusterServiceVersion', 'shop')],
  ],
  ['partial', 'a pod on a node that it lacks', NODES, [daemonPod('worker-2')]],
])('is %s with %s', async (state, _what, query, objects) => {
  expect(await stateOf(query, list(MAIN), list(objects))).toBe(state);
});

it('takes one object that was saved by name for no list', async () => {
  const request = named('CertificateSigningRequest');
  expect(await stateOf({ kind: request.kind }, list(MAIN), request)).toBe('partial');
  expect(await stateOf({ kind: request.kind }, list(MAIN), list([request]))).toBe('ready');
});

it('takes lists that were saved into one file one by one', async () => {
  const lists = [list([budget('openshift-dns', 'a')]), list([budget('shop', 'a')])];
  const { dump } = await open(fileOf([list(MAIN), ...lists].map(toJson).join('\n')));
  expect((await dump.list(ALL_BUDGETS)).state).toBe('partial');
  expect(await stateOf(ALL_BUDGETS, list(MAIN), lists)).toBe('partial');
});

it('takes one node for all only where a pool counts the nodes', async () => {
  expect(await stateOf(NODES, clusterVersion(), node('worker-0'))).toBe('partial');
  expect(await stateOf(NODES, list([clusterVersion(), named('MachineConfigPool')]), node('worker-0'))).toBe(
    'ready',
  );
});

it("takes another node's pods beside the ClusterVersion for no word on a node", async () => {
  const elsewhere = { ...pod('shop', 'a'), spec: { nodeName: 'worker-1' } };
  expect(await stateOf(podsOn('worker-0'), list([...MAIN, elsewhere]))).toBe('partial');
});

it('expects the Operators of the capabilities that are enabled, once the update is complete', async () => {
  const without = (missing: string[], enabledCapabilities: string[]) => {
    const version = clusterVersion();
    version.status.history[0].state = 'Completed';
    Object.assign(version.status, { capabilities: { enabledCapabilities, knownCapabilities: ['Console'] } });
    const names = [...RELEASE_OPERATORS.keys()].filter((name) => !missing.includes(name));
    return stateOf(
      OPERATORS,
      list([version, ...names.map((name) => ({ kind: 'ClusterOperator', metadata: { name } }))]),
    );
  };
  expect(await without(['console'], ['Console'])).toBe('partial');
  expect(await without(['console', 'cluster-api'], [])).toBe('ready');
});

it.each([
  ['ready', { status: 'success', data: { alerts: [] } }],
  ['partial', { status: 'success', data: { alerts: [] }, warnings: ['a store did not answer'] }],
  ['partial', { status: 'success', data: { groups: [] } }],
  ['partial', { status: 'success', data: { alerts: null } }],
  ['absent', { status: 'success' }],
])('has alerts that are %s in %j', async (state, reply) => {
  const { dump } = await open(folderOf({ 'main.json': toJson(list(MAIN)), 'reply.json': toJson(reply) }));
  expect((await dump.list(ALERTS)).state).toBe(state);
});
