import { SIGNATURE_LABEL } from '../../cluster/queries';
import { mayBeDisconnected } from '../../diagnosis/detect/target/mirror';
import { nameList, sentences, type Translate } from '../../shared/text';
import { oc } from '../commands';
import { listMirrors } from '../errors/pulls';
import { changeInfrastructure, changeSetting, type Step } from '../steps';
import type { Advice, Check, Checks } from './advice';
import { needsTarget } from './target';

export const supplySignature = (t: Translate): Step =>
  changeInfrastructure(
    t(
      'Let the cluster reach the signature store through its proxy or firewall. With a mirror, apply the signature ConfigMap that came with the release',
    ),
    oc('-n', 'openshift-config-managed', 'get', 'cm', `--selector=${SIGNATURE_LABEL}`),
  );

export const MIRROR_ADVICE = {
  'next-mirror-missing': ({ repository, sources }, { t }) => ({
    title: t('No mirror is set for {{repository}}', { repository }),
    detail: t(
      'The cluster seems to be disconnected, so it cannot pull the release from there. It has mirrors for {{names}}.',
      { names: nameList(sources, t) },
    ),
    steps: [
      changeInfrastructure(t('Mirror the release to your registry, if you have not.')),
      changeSetting(
        'mirrors',
        listMirrors(
          t(
            "Apply the ImageDigestMirrorSet that the mirroring wrote, or request the release by the mirror's own address and its digest",
          ),
        ),
      ),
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

const whyNotApplicable: Check['whyNotApplicable'] = (context) =>
  mayBeDisconnected(context.update)
    ? needsTarget(context)
    : context.t('It applies only to a disconnected cluster.');

export const MIRROR_CHECKS: Checks = {
  /** A disconnected cluster has no mirror for the repository of the target's image. */
  'next-mirror-missing': { scope: 'target', label: (t) => t('Release mirror'), whyNotApplicable },
  /** A disconnected cluster has neither the target's signature nor a signature store of its own. */
  'next-signature-missing': { scope: 'target', label: (t) => t('Release signature'), whyNotApplicable },
};
