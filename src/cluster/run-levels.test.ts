import { expect, it } from 'vitest';
import { deploymentOf, isInRelease, namespacesOf } from './run-levels';

const operator = (name: string, ...namespaces: string[]) => ({
  metadata: { name },
  status: { relatedObjects: namespaces.map((namespace) => ({ resource: 'namespaces', name: namespace })) },
});

it("puts an operator's own namespace first, and leaves shared ones out", () => {
  expect(namespacesOf(operator('dns', 'openshift-config', 'operand', 'openshift-dns-operator'))).toEqual([
    'openshift-dns-operator',
    'operand',
  ]);
});

it('falls back to the usual operands where none is listed', () => {
  expect(namespacesOf(operator('dns'))).toEqual(['openshift-dns-operator', 'openshift-dns']);
});

it('follows cluster-api to its new namespace', () => {
  expect(deploymentOf(operator('cluster-api', 'openshift-cluster-api-operator'))?.name).toBe('capi-operator');
});

it('counts an operator by its name, annotation or owner, and not an add-on', () => {
  const operators = [
    { name: 'dns' },
    { name: 'new', annotations: { 'include.release.openshift.io/self-managed': 'true' } },
    { name: 'new', ownerReferences: [{ kind: 'ClusterVersion', name: 'version' }] },
    { name: 'aro' },
  ];
  expect(operators.map((metadata) => isInRelease({ metadata }))).toEqual([true, true, true, false]);
});
