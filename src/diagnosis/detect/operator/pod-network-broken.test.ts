import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';
import { condition, object, pod } from '../../../assessment/testing/objects';

const unanswered = (type: string) => ({
  minutes: 50,
  message: `the server is currently unable to handle the request (get ${type} a)`,
});
const failing = () =>
  atOperator('console', 60).operatorSays('console', 'Degraded=True', unanswered('routes.route.openshift.io'));
const server = (namespace: string) =>
  pod(`${namespace}/apiserver-5d8f7-a1`, { node: 'master-0', owner: 'ReplicaSet/apiserver-5d8f7' });
const check = (node: string, minutes: number) =>
  object(
    'PodNetworkConnectivityCheck',
    `openshift-network-diagnostics/network-check-source-worker-0-to-network-check-target-${node}`,
    { status: { conditions: [condition('Reachable=False', { minutes })] } },
  );

it("is shown by the cluster's own checks", async () => {
  expect(await judge(failing().add(check('master-1', 50)))).toMatchObject({
    verdict: 'stuck',
    problems: ['pod-network-broken'],
    detail: containing('master-1'),
    advice: containing('6081'),
  });
});

it('is shown by the ready operands of unrelated Operators that do not answer', async () => {
  const cluster = failing()
    .operatorSays('authentication', 'Degraded=True', unanswered('users.user.openshift.io'))
    .add(server('openshift-apiserver'), server('openshift-oauth-apiserver'));
  expect((await judge(cluster)).problems).toEqual(['pod-network-broken']);
});

it.each([
  ['a check that has only just failed', () => failing().add(check('master-1', 1))],
  ['a check of a node that is down', () => failing().down('worker-1', 50).add(check('worker-1', 50))],
  ['a check that failed long before', () => failing().add(check('master-1', 5000))],
  [
    'a failing check beside an error about the internet',
    () =>
      failing()
        .operatorSays('console', 'Degraded=True', {
          minutes: 50,
          message: 'dial tcp 192.0.2.1:443: i/o timeout',
        })
        .add(check('master-1', 50)),
  ],
  [
    'silent operands, while the checks pass',
    () =>
      failing()
        .operatorSays('authentication', 'Degraded=True', unanswered('users.user.openshift.io'))
        .add(server('openshift-apiserver'), server('openshift-oauth-apiserver'), {
          ...check('master-1', 50),
          status: {},
        } as never),
  ],
  ['one silent operand', () => failing().add(server('openshift-apiserver'))],
])('is not shown by %s', async (_, cluster) => {
  const { problems } = await judge(cluster());
  expect(problems).not.toContain('pod-network-broken');
  expect(problems).not.toEqual([]);
});

it('asks about drivers only once a node has the new OS', async () => {
  const cluster = () => failing().add(check('master-1', 50));
  expect((await judge(cluster())).advice).not.toContain('ethtool');
  const rebooted = atWorkers(60).operatorSays(
    'console',
    'Degraded=True',
    unanswered('routes.route.openshift.io'),
  );
  const { all } = await judge(rebooted.add(check('master-1', 50)));
  expect(all.find(({ rule }) => rule === 'pod-network-broken')?.advice).toContain('ethtool');
});
