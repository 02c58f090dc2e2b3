import { expect, it } from 'vitest';
import { atOperator, idle } from '../../../assessment/testing/clusters';
import { containing, judge, preflight } from '../../../assessment/testing/judge';
import { object, pod } from '../../../assessment/testing/objects';

function machine(name: string, role: string, isNode = true) {
  const status = { phase: 'Failed', errorMessage: 'No instance', nodeRef: isNode ? { name } : undefined };
  const found = object('Machine', `openshift-machine-api/${name}`, { status });
  found.metadata.labels = { 'machine.openshift.io/cluster-api-machine-role': role };
  return found;
}

const members = [0, 1, 2].map((index) =>
  pod(`openshift-etcd/etcd-master-${index}`, { node: `master-${index}`, owner: `Node/master-${index}` }),
);

const failing = (cluster = idle()) =>
  cluster
    .add(machine('master-1', 'master'), ...members)
    .operatorSays('control-plane-machine-set', 'Available=False', {
      message: 'Missing 1 available replica(s)',
    });

it('is one finding with the Operator as its symptom, before and during an update', async () => {
  const before = await preflight(failing());
  expect(before).toMatchObject({
    state: 'blocked',
    rules: ['next-machine-failed'],
    detail: containing('No instance'),
    symptoms: ['next-operator-unhealthy'],
    offered: ['change-infrastructure', 'replace-etcd-member'],
  });
  expect(await judge(failing(atOperator('control-plane-machine-set', 50)))).toMatchObject({
    verdict: 'stuck',
    problems: ['control-plane-machine-failed'],
    advice: before.advice,
  });
});

it('explains its node that is down', async () => {
  expect((await preflight(failing().down('master-1', 600))).rules).toEqual(['next-machine-failed']);
});

it('removes no member while another is down', async () => {
  const { all } = await preflight(failing().down('master-2', 600));
  expect(all.find(({ rule }) => rule === 'next-machine-failed')?.withheld).toEqual({
    'replace-etcd-member': 'fails',
  });
});

it('has a Machine deleted that never became a node', async () => {
  expect((await preflight(idle().add(machine('master-3', 'master', false)))).disruptive).toEqual([
    containing('delete Machine master-3'),
  ]);
});

it('is not about a spare worker', async () => {
  expect(await preflight(idle().add(machine('gpu', 'worker', false)))).toMatchObject({
    state: 'ready',
    rules: [],
  });
});

it('does not have a Machine deleted whose node runs, though it records none', async () => {
  const { advice, chain } = await preflight(idle().add(machine('master-0', 'master', false)));
  expect(chain).toContain('Node/master-0');
  expect(advice).not.toContain('delete Machine');
});
