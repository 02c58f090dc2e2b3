import { expect, it } from 'vitest';
import { atOperator, idle } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { object, pod } from '../../../assessment/testing/objects';
import { NEW, release } from '../../../assessment/testing/test-cluster';

const ID = `version="${NEW}" image="${release(NEW).image}"`;

const refused = (reason: string, message: string, minutes = 1, cluster = idle().request(NEW)) =>
  cluster.versionSays('ReleaseAccepted=False', { reason, message, minutes });

const precondition = (name: string, reason: string, text = '') =>
  `Precondition "${name}" failed because of "${reason}": ${text}`;

const failing = (...preconditions: string[]) =>
  `Preconditions failed for payload loaded ${ID}: Multiple precondition checks failed:\n* ${preconditions.join('\n* ')}`;

it.each([
  [
    'RetrievePayload',
    'The update cannot be verified: unable to verify sha256:abc against keyrings',
    'signature',
  ],
  ['RetrievePayload', 'Unable to download and prepare the update: manifest unknown', 'retrieved'],
  ['LoadPayload', 'no image-references', 'loaded'],
  ['VerifyPayloadVersion', 'release image version 4.1.0 does not match', 'loaded'],
])('names the step that failed: %s, %s', async (reason, failure, step) => {
  const { verdict, title, detail, commands } = await judge(
    refused(reason, `Failed ${ID} failure=${failure}`),
  );
  expect({ verdict, title }).toEqual({ verdict: 'stuck', title: containing(step) });
  expect(detail).toMatch(/starts by itself.*The message is: /);
  expect(commands).toContain('oc adm upgrade --clear');
  expect(commands?.join()).not.toContain('force');
});

it('tells a blocker from a warning, and finds the key to acknowledge', async () => {
  const cluster = refused(
    'PreconditionChecks',
    failing(
      precondition('ClusterVersionRecommendedUpdate', 'SomeRisk'),
      precondition('ClusterVersionUpgradeable', 'AdminAckRequired', 'Read this first.'),
    ),
  );
  cluster.get('ConfigMap', 'admin-gates').data = {
    'ack-4.20-sigstore': 'Read this first.',
    'ack-4.19-old': '',
  };
  const [finding] = (await cluster.diagnose()).findings;
  expect(finding?.parts?.map(({ rule }) => rule)).toEqual(['precondition-blocks', 'precondition-warns']);
  expect((await judge(cluster)).commands).toEqual([
    `oc -n openshift-config patch configmap/admin-acks --type=merge --patch '{"data":{"ack-4.20-sigstore":"true"}}'`,
    'oc adm upgrade --clear',
  ]);
});

it('finds the operator that objects, though the message does not name it', async () => {
  const message = failing(
    precondition('ClusterVersionUpgradeable', 'RiskNameNotCompatibleWithReasonProperty'),
  );
  const cluster = refused('PreconditionChecks', message).operatorSays(
    'cloud-credential',
    'Upgradeable=False',
  );
  expect((await judge(cluster)).chain).toEqual([
    'ClusterVersion/version',
    'ClusterOperator/cloud-credential',
  ]);
});

it('waits for a backup, but not for ever, and not for one that failed', async () => {
  const backup = (reason: string, minutes: number) =>
    judge(refused('PreconditionChecks', failing(precondition('EtcdRecentBackup', reason)), minutes));
  expect(await backup('UpgradeBackupInProgress', 3)).toMatchObject({
    ...CALM,
    title: containing('clears by itself'),
  });
  expect(await backup('UpgradeBackupInProgress', 30)).toMatchObject({
    verdict: 'slow',
    title: containing('longer than usual'),
  });
  expect((await backup('UpgradeBackupFailed', 3)).verdict).toBe('stuck');
});

it('warns of a refused target, while the earlier update goes on', async () => {
  const message = precondition(
    'ClusterVersionUpgradeable',
    'UpdateInProgress',
    'An update is already in progress',
  );
  expect(
    await judge(refused('PreconditionChecks', message, 1, atOperator('dns', 5).request('4.21.0'))),
  ).toMatchObject({
    verdict: 'progressing',
    severity: 'warning',
    title: containing('4.21.0'),
    detail: containing(`The earlier update to ${NEW} continues.`),
  });
});

it('names a download pod that has failed', async () => {
  const cluster = refused('RetrievePayload', `Failed ${ID} failure=Unable to download`);
  cluster.add(pod('openshift-cluster-version/version-abcde', { state: 'failed' }));
  expect((await judge(cluster)).chain).toContain('Pod/version-abcde');
});

it('ignores the refusal of an earlier request', async () => {
  expect(await judge(refused('LoadPayload', `Failed ${ID}`).request('4.20.12'))).toMatchObject(CALM);
});

it.each([
  ['PoolUpdating,ResourceDeletesInProgress', 'progressing'],
  ['AdminAckRequired,ResourceDeletesInProgress', 'stuck'],
])('judges the reasons %s each by itself', async (reasons, verdict) => {
  const message = `Precondition "ClusterVersionUpgradeable" failed because of "MultipleReasons": Cluster should not be upgraded between minor versions for multiple reasons: ${reasons}\n* one\n* two`;
  const cluster = idle().request(NEW);
  cluster.versionSays('ReleaseAccepted=False', { minutes: 2, reason: 'PreconditionChecks', message });
  expect((await judge(cluster)).verdict).toBe(verdict);
});

it('names the image policy that demands a signature', async () => {
  const cluster = refused(
    'RetrievePayload',
    `Failed ${ID} failure=Unable to download: SignatureValidationFailed`,
  );
  cluster.add(object('ClusterImagePolicy', 'openshift', { spec: { scopes: ['example.com/release'] } }));
  expect((await judge(cluster)).chain).toContain('ClusterImagePolicy/openshift');
});

it("names the configuration of the webhook that denies the release's pod", async () => {
  const cluster = refused(
    'RetrievePayload',
    `Failed ${ID} failure=admission webhook "a.example.com" denied the request`,
  );
  cluster.add(
    object('ValidatingWebhookConfiguration', 'policies', { webhooks: [{ name: 'a.example.com' }] }),
  );
  expect((await judge(cluster)).commands).toContain('oc describe validatingwebhookconfiguration/policies');
});

it.each([
  ['ClusterVersionRollback', 'LowDesiredVersion'],
  ['ClusterVersionGiantHop', 'MultipleMinorVersionsUpdate'],
  ['ClusterVersionGiantHop', 'InvalidDesiredVersion'],
  ['ClusterVersionUpgradeable', 'Novel'],
])('lists the available updates for %s (%s)', async (name, reason) => {
  const { commands } = await judge(refused('PreconditionChecks', failing(precondition(name, reason))));
  expect(commands).toEqual(['oc adm upgrade', 'oc adm upgrade --clear']);
});

it.each([
  ['KubeletMinorVersionUnsupported', 'oc get machineconfigpools'],
  ['DegradedPool', 'oc get machineconfigpools'],
  ['MissingUpgradeableAnnotation', 'oc edit cloudcredential cluster'],
])('has the remedy for an operator that says %s', async (reason, command) => {
  const cluster = refused('PreconditionChecks', failing(precondition('ClusterVersionUpgradeable', reason)));
  expect((await judge(cluster.operatorSays('etcd', 'Upgradeable=False', { reason }))).commands).toContain(
    command,
  );
});
