import { expect, it } from 'vitest';
import { idle } from '../../../assessment/testing/clusters';
import { preflight } from '../../../assessment/testing/judge';
import { object, operatorPod } from '../../../assessment/testing/objects';

const withScc = (name: string, fields: object) =>
  idle().add(object('SecurityContextConstraints', name, fields));

it.each([
  ['agent', { priority: 20, groups: ['system:authenticated'] }],
  ['agent', { priority: 20, users: ['system:serviceaccount:openshift-console-operator:console-operator'] }],
  ['agent', { priority: 1, readOnlyRootFilesystem: true, allowHostDirVolumePlugin: true }],
  ['anyuid', { priority: 10, groups: ['system:serviceaccounts'] }],
])('blocks on %s with %j', async (name, fields) => {
  expect(await preflight(withScc(name, fields))).toMatchObject({
    state: 'blocked',
    rules: ['next-scc-takes-priority'],
    commands: [`oc describe securitycontextconstraints/${name}`],
  });
});

it.each([
  { priority: 20, users: ['system:serviceaccount:shop:web'] },
  { priority: 1, readOnlyRootFilesystem: true },
])('only notes one with %j', async (fields) => {
  const cluster = withScc('agent', fields);
  expect(await preflight(cluster)).toMatchObject({ state: 'ready', rules: ['next-scc-takes-priority'] });
});

it.each([
  ['anyuid', { priority: 10, groups: ['system:cluster-admins'] }],
  ['agent', { priority: null, readOnlyRootFilesystem: true }],
])('says nothing of %s with %j', async (name, fields) => {
  expect((await preflight(withScc(name, fields))).rules).toEqual([]);
});

it('is one finding with a pod that it has already caught', async () => {
  const metadata = { annotations: { 'openshift.io/scc': 'agent' } };
  const cluster = withScc('agent', { priority: 20, readOnlyRootFilesystem: true })
    .operatorSays('console', 'Degraded=True')
    .add(operatorPod('console', { state: 'crash-loop', metadata }));
  const { rules, chain } = await preflight(cluster);
  expect(rules).toHaveLength(1);
  expect(chain).toContain('SecurityContextConstraints/agent');
});
