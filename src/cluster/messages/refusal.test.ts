import { expect, it } from 'vitest';
import { condition } from '../../assessment/testing/objects';
import { failingRefusal, preconditionsIn, releaseAcceptedRefusal, releaseIn } from './refusal';

const version = (state: string, reason: string, message = '') => ({
  metadata: { name: 'version' },
  status: { conditions: [condition(state, { reason, message })] },
});

it('splits preconditions on the word, not on the bullets inside their text', () => {
  const message = [
    'Multiple precondition checks failed:',
    'Precondition "ClusterVersionUpgradeable" failed because of "MultipleReasons": Two reasons:',
    'one',
    'two',
    'Precondition "EtcdRecentBackup" failed because of "ControllerStarted": ',
  ].join('\n* ');
  expect(preconditionsIn(message)).toEqual([
    {
      name: 'ClusterVersionUpgradeable',
      reason: 'MultipleReasons',
      text: 'Two reasons:\n* one\n* two',
      blocks: true,
    },
    { name: 'EtcdRecentBackup', reason: 'ControllerStarted', text: '', blocks: true },
  ]);
});

it.each([
  ['ClusterVersionRecommendedUpdate', 'AnyRisk', '', false],
  ['ClusterVersionUpgradeable', 'MinorVersionClusterUpdateInProgress', '', false],
  [
    'ClusterVersionUpgradeable',
    'ClusterVersionOverridesSet',
    'Retarget from a to b is not blocked by it',
    false,
  ],
  ['ClusterVersionUpgradeable', 'ClusterVersionOverridesSet', 'Disabling ownership', true],
  ['ClusterVersionRollback', 'InvalidCurrentVersion', '', false],
  ['ClusterVersionRollback', 'LowDesiredVersion', '', true],
])('%s with %s "%s" blocks: %s', (name, reason, text, blocks) => {
  expect(preconditionsIn(`Precondition "${name}" failed because of "${reason}": ${text}`)).toMatchObject([
    { blocks },
  ]);
});

it.each([
  ['RetrievePayload', 'The update cannot be verified', 'signature'],
  ['RetrievePayload', 'Unable to download', 'retrieval'],
  ['VerifyPayloadVersion', '', 'loading'],
  ['PreconditionChecks', '', 'preconditions'],
])('reads ReleaseAccepted=False %s "%s" as the step %s', (reason, message, step) => {
  expect(releaseAcceptedRefusal(version('ReleaseAccepted=False', reason, message))?.step).toBe(step);
});

it('reads the older form, and no other failure, as a refusal', () => {
  expect(failingRefusal(version('Failing=True', 'ImageVerificationFailed'))?.step).toBe('signature');
  expect(failingRefusal(version('Failing=True', 'ClusterOperatorDegraded'))).toBeUndefined();
});

it('reads a release whose version is empty', () => {
  expect(releaseIn('Payload loaded version="" image="a@sha256:1" architecture="Multi"')).toEqual({
    version: undefined,
    image: 'a@sha256:1',
    architecture: 'Multi',
  });
});
