import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { pod } from '../../../assessment/testing/objects';

const unreachable = (minutes: number, consoleReason = 'RouteHealth_FailedGet') =>
  atOperator('ingress', minutes + 2)
    .operatorSays('ingress', 'Degraded=True', { minutes, reason: 'IngressDegraded' })
    .operatorSays('console', 'Available=False', { minutes, reason: consoleReason })
    .operatorSays('authentication', 'Available=False', {
      minutes,
      reason: 'OAuthServerRouteEndpointAccessibleController_EndpointUnavailable',
    });

it('is one finding, as grave as the operators that fail with it', async () => {
  expect(await judge(unreachable(25))).toMatchObject({
    verdict: 'stuck',
    problems: ['ingress-down'],
    chain: ['ClusterOperator/ingress'],
    detail: containing('authentication and console'),
  });
});

it('folds beneath a router that crashes', async () => {
  const router = pod('openshift-ingress/router-default-5d8f7-abcde', { state: 'crash-loop', minutes: 26 });
  expect((await judge(unreachable(25).add(router))).problems).toEqual(['operator-pod-crash-loop']);
});

it('leaves apart an operator that fails for another reason', async () => {
  expect((await judge(unreachable(25, 'Deployment_InsufficientReplicas'))).problems).toEqual([
    'ingress-down',
    'operator-unavailable',
  ]);
});

it('is calm while the routers restart', async () => {
  expect(await judge(unreachable(3))).toMatchObject(CALM);
});
