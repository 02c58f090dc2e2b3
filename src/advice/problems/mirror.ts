import { mayBeDisconnected } from '../../diagnosis/detect/target/mirror';
import { nameList, sentences, type Translate } from '../../shared/text';
import { oc } from '../commands';
import { changeInfrastructure, changeSetting, type Step } from '../steps';
import type { Advice, Check, Checks } from './advice';

export const supplySignature = (t: Translate): Step => ({
  action: 'change-infrastructure',
  text: t(
    'Let the cluster reach the signature store through its proxy or firewall. With a mirror, apply the signature ConfigMap that came with the release',
  ),
  command: oc(
    '-n',
    'openshift-config-managed',
    'get',
    'cm',
    '--selector=release.openshift.io/verification-signatures',
  ),
});

export const MIRROR_ADVICE = {
  'next-mirror-missing': ({ repository, sources }, { t }) => ({
    title: t('No mirror is set for {{repository}}', { repository }),
    detail: t(
      'The cluster seems to be disconnected, so it cannot pull the release from there. It has mirrors for {{names}}.',
      { names: nameList(sources, t) },
    ),
    steps: [
      changeInfrastructure(t('Mirror the release to your registry, if you have not.')),
      changeSetting('mirrors', {
        text: t(
          "Apply the ImageDigestMirrorSet that the mirroring wrote, or request the release by the mirror's own address and its digest",
        ),
        command: oc('get', 'imagedigestmirrorsets,imagecontentsourcepolicies', '-o', 'yaml'),
      }),
    ],
  }),

  'next-signature-missing': ({ isProven }, { target, targetImage, t }) => ({
    title: isProven
      ? t('The cluster has no signature for {{target}}', { target })
      : t('The signature for {{target}} could not be confirmed', { target }),
    detail: sentences(
      t(
        'The cluster seems to be disconnected, so it refuses a release whose signature is not in a ConfigMap in openshift-config-managed.',
      ),
      targetImage
        ? t('The release is {{image}}.', { image: targetImage })
        : !isProven && t('Give the target as an image with its digest to check that.'),
    ),
    steps: [supplySignature(t)],
  }),
} satisfies Advice;

const whyNotApplicable: Check['whyNotApplicable'] = ({ update, target, t }) =>
  mayBeDisconnected(update)
    ? !target && t('No version was chosen.')
    : t('It applies only to a disconnected cluster.');

export const MIRROR_CHECKS: Checks = {
  /** A disconnected cluster has no mirror for the repository of the target's image. */
  'next-mirror-missing': { scope: 'target', label: (t) => t('Release mirror'), whyNotApplicable },
  /** A disconnected cluster has neither the target's signature nor a signature store of its own. */
  'next-signature-missing': { scope: 'target', label: (t) => t('Release signature'), whyNotApplicable },
};
