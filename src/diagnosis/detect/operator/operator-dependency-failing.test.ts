import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { pod } from '../../../assessment/testing/objects';

const message = 'dial tcp: lookup a.example.com on 172.30.0.10:53: server misbehaving';
const unresolved = (minutes: number) =>
  atOperator('console', minutes)
    .operatorSays('console', 'Degraded=True', { minutes, message })
    .operatorSays('insights', 'Degraded=True', { minutes, message })
    .add(pod('openshift-dns/dns-default-abcde', { state: 'crash-loop', minutes, node: 'master-1' }));

it('leads to the DNS pod, though the update has not reached its operator', async () => {
  expect(await judge(unresolved(40))).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-dependency-failing'],
    chain: ['ClusterOperator/dns', 'Node/master-1', 'Pod/dns-default-abcde'],
    detail: containing('console and insights'),
  });
});

it('is calm while the operators that depend on it are', async () => {
  expect(await judge(unresolved(8))).toMatchObject(CALM);
});
