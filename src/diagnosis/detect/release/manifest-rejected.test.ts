import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

function rejected(minutes: number, cause: string) {
  const message = 'Could not update prometheusrule "openshift-dns/rules" (500 of 950)';
  return atOperator('dns', minutes).versionSays('Failing=True', {
    minutes,
    reason: `UpdatePayload${cause}`,
    message,
  });
}

it('names the manifest, above the operator that waits behind it', async () => {
  expect(await judge(rejected(35, 'ResourceForbidden'))).toMatchObject({
    verdict: 'stuck',
    problems: ['manifest-rejected'],
    chain: ['PrometheusRule/rules', 'ClusterVersion/version'],
    commands: expect.arrayContaining([containing('webhookconfigurations')]),
    symptoms: ['operator-slow'],
  });
});

it('gives an API server that blinks more time than one that refuses', async () => {
  expect(await judge(rejected(8, 'ClusterDown'))).toMatchObject({
    ...CALM,
    detail: containing('usually pass'),
  });
  expect((await judge(rejected(8, 'ResourceInvalid'))).verdict).toBe('stuck');
});

it('does not go on promising that a lasting error will pass', async () => {
  const { verdict, detail } = await judge(rejected(25, 'ClusterDown'));
  expect({ verdict, detail }).toEqual({ verdict: 'stuck', detail: containing('but this one has not') });
});

it('looks for an aggregated API that is down when the server does not know the kind', async () => {
  const message =
    'Could not update route "openshift-dns/metrics" (500 of 950): the server does not recognize this resource, check extension API servers';
  const cluster = atOperator('dns', 35).versionSays('Failing=True', {
    minutes: 35,
    reason: 'UpdatePayloadResourceTypeMissing',
    message,
  });
  expect((await judge(cluster)).commands).toContain('oc get apiservices');
});
