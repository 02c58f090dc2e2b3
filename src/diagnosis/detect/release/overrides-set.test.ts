import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

const overriding = (name: string, unmanaged = true) => ({
  overrides: [{ kind: 'Deployment', namespace: 'openshift-dns-operator', name, unmanaged }],
});

it('explains an operator that never updates', async () => {
  expect(await judge(atOperator('dns', 40).versionSpec(overriding('dns-operator')))).toMatchObject({
    verdict: 'stuck',
    problems: ['overrides-set'],
    chain: ['ClusterOperator/dns', 'Deployment/dns-operator', 'ClusterVersion/version'],
    disruptive: [containing('/spec/overrides')],
    symptoms: ['operator-slow'],
  });
});

it('only warns before the update gets there', async () => {
  const cluster = atOperator('etcd', 5).versionSpec(overriding('dns-operator'));
  expect(await judge(cluster)).toMatchObject({ verdict: 'progressing', problems: ['overrides-set'] });
});

it('is a note for other objects, and nothing for a managed one', async () => {
  expect(await judge(atOperator('dns', 5).versionSpec(overriding('other')))).toMatchObject({
    ...CALM,
    notes: ['overrides-set'],
  });
  expect((await judge(atOperator('dns', 5).versionSpec(overriding('dns-operator', false)))).all).toEqual([]);
});

it('is a note when the ClusterOperator is overridden too, so that nothing waits for it', async () => {
  const { overrides } = overriding('dns-operator');
  const both = [...overrides, { kind: 'ClusterOperator', namespace: '', name: 'dns', unmanaged: true }];
  expect(await judge(atOperator('etcd', 5).versionSpec({ overrides: both }))).toMatchObject(CALM);
});
