import { webAddress } from '../../cluster/console-paths';
import type { Alert } from '../../cluster/objects';
import { minorOf, nextMinorOf } from '../../cluster/versions';
import type { Target } from '../../diagnosis/detect';
import { isVersionUnknown, objectionTo, retrievalFailure } from '../../diagnosis/detect/target/target';
import { durationText, nameList, sentences, type Translate } from '../../shared/text';
import { nextUpdateEstimate } from '../../update/estimate';
import { newestOffer, offeredUpdates, type Risk } from '../../update/offers';
import { hopsTo } from '../../update/plan';
import type { Context, Worded } from '../actions/action';
import { listAllUpdates, listUpdates, type Step } from '../steps';
import type { Advice, AdviceContext, Checks, Explanation } from './advice';

const readAboutRisk = ({ url }: Risk, t: Translate): Step => ({
  ...listAllUpdates(t('Read about the risk')),
  url: webAddress(url),
});

export const readRunbook = ({ labels, annotations }: Alert, t: Translate): Worded[] => {
  const url = webAddress(annotations.runbook_url);
  return url ? [{ text: t('Read the runbook for {{name}}', { name: labels.alertname }), url }] : [];
};

function wayThere(minor: string | undefined, { update, target, t }: AdviceContext): Step | string {
  const { version, isRecommended } = newestOffer(minor ?? '', update) ?? {};
  const text = t(
    'Update to {{minor}} first. If no such update is available, choose a channel of that version or a later one',
    { minor },
  );
  if (!isRecommended) return listUpdates(text);
  return hopsTo(target, update).length > 0
    ? t('Update to {{version}} first, with the steps of the plan.', { version })
    : t('Update to {{version}} first, and then check {{target}} again.', { version, target });
}

function notOffered(context: AdviceContext): Explanation {
  const { update, target, t } = context;
  const title = t('The risks of {{target}} are not known', { target });
  if (retrievalFailure(update))
    return {
      title,
      detail: t(
        'The cluster cannot retrieve available updates, so it knows neither their risks nor the supported paths.',
      ),
      steps: [t('Look up the path and its known risks in the update graph, and read the release notes.')],
    };
  const minor = minorOf(target);
  const check = t(
    'Check that the channel carries {{minor}}, and whether a later patch version must come first',
    { minor },
  );
  const detail = t('The cluster is not offered {{target}}, so there may be no supported path to it.', {
    target,
  });
  const choose = t('Choose one of the available updates');
  return { title, detail, steps: [listAllUpdates(isVersionUnknown(context) ? choose : check)] };
}

export const TARGET_ADVICE = {
  'next-target-unreachable'({ objection }, context) {
    const { update, target, t } = context;
    const { version } = update.release;
    const steps = [listUpdates(t('Choose one of the available updates'))];
    return {
      current: {
        title: t('The cluster is already at {{target}}', { target }),
        detail: t('There is nothing to update.'),
        steps,
      },
      older: {
        title: t('Version {{target}} is older than {{version}}', { target, version }),
        detail: t(
          'OpenShift does not support a rollback. To get past a fault, update to a later version that fixes it.',
        ),
        steps,
      },
      'not-accepted': {
        title: t('The cluster does not accept an update to {{target}}', { target }),
        detail: t(
          'From OpenShift 4, the Cluster Version Operator accepts no version of OpenShift 5 but 5.0.',
        ),
        steps: [wayThere('5.0', context)],
      },
      'no-digest': {
        title: t('The image of {{target}} is given by its tag', { target }),
        detail: t('The cluster can verify a release, and find it in a mirror, only by its digest.'),
        steps: [listUpdates(t('Give the version, or the image with its digest'))],
      },
      'skips-minor': {
        title: t('An update to {{target}} would skip a minor version', { target }),
        detail: t(
          'The cluster is at {{minor}}, and its control plane must go through every minor version, even in a control-plane-only update.',
          { minor: minorOf(version) },
        ),
        steps: [wayThere(nextMinorOf(version, target), context)],
      },
    }[objection];
  },

  'next-target-risk'({ offer, risk, isJudgedAsAlert }, context) {
    const { update, t } = context;
    if (!offer || !risk) return notOffered(context);
    const { isRecommended, condition } = offer;
    const values = { name: risk.name, version: offer.version };
    const safe = offeredUpdates(update).filter((one) => one.isRecommended && one.risks.length === 0);
    const { version } = safe.find((one) => minorOf(one.version) === minorOf(offer.version)) ?? {};
    const text = version
      ? t('Update to {{version}} instead, which is recommended, or accept the risk.', { version })
      : t('Wait for a version that is recommended, or accept the risk.');
    return {
      title:
        isRecommended || condition?.status === 'False'
          ? t('Known risk {{name}} applies to {{version}}', values)
          : t('Known risk {{name}} could not be ruled out for {{version}}', values),
      detail: sentences(
        risk.message,
        isJudgedAsAlert && t('It stands for an alert, whose cause the other checks judge.'),
        isRecommended
          ? t('It is accepted in ClusterVersion.')
          : t('The cluster does not recommend this update.'),
      ),
      steps: [readAboutRisk(risk, t), !isRecommended && text],
    };
  },

  'next-updates-not-retrieved': (_, { t }) => ({
    title: t('The cluster cannot retrieve available updates'),
    detail: sentences(
      t('That is normal on a disconnected cluster.'),
      t('An update can then be requested only by image, and its risks are not known.'),
    ),
    steps: [listUpdates(t('Check the channel, and that the cluster can reach its update service'))],
  }),

  'next-dry-run-requested'(_, { update, t }) {
    const { version, image } = update.version.spec?.desiredUpdate ?? {};
    return {
      title: t('The request for {{version}} is a dry run', { version: version || image }),
      detail: t('Its mode is Preflight, so the cluster only checks that release, and starts no update.'),
    };
  },

  'next-update-risk'({ risk }, { all, t }) {
    const versions = nameList(all.map(({ version }) => version).reverse(), t);
    return {
      title: t('Known risk {{name}} may apply to {{versions}}', { name: risk.name, versions }),
      detail: sentences(
        risk.message,
        t('The cluster does not recommend those updates, but would accept them.'),
      ),
      steps: [readAboutRisk(risk, t)],
    };
  },

  'next-update-duration'(_, { update, t }) {
    const { likelyMinutes, minMinutes, maxMinutes } = nextUpdateEstimate(update);
    const [likely, low, high] = [likelyMinutes, minMinutes, maxMinutes].map((minutes) =>
      durationText(minutes, t),
    );
    return {
      title: t('The next update should take about {{likely}}', { likely }),
      detail: t("Expect {{low}} to {{high}}, based on this cluster's size and its past updates.", {
        low,
        high,
      }),
      resources: [],
    };
  },

  'next-etcd-backup': (_, { t }) => ({
    title: t('Make sure that you have a recent etcd backup'),
    detail: t(
      'A backup leaves no record in the cluster, so this cannot be checked. An accepted update cannot be canceled.',
    ),
    resources: [],
    steps: [{ action: 'back-up-etcd' }],
  }),
} satisfies Advice;

export const needsTarget = ({ target, t }: Context & Target): string | false =>
  !target && t('No version was chosen.');

const needsDirectUpdate = ({ target, update, t }: Context & Target): string | undefined =>
  objectionTo(target, update) && t('The cluster cannot update to this version.');

/** In one update, or by the hops of a plan. */
export const needsReachableTarget = (context: Context & Target): string | undefined =>
  hopsTo(context.target, context.update).length > 0 ? undefined : needsDirectUpdate(context);

export const TARGET_CHECKS: Checks = {
  /** The target is the current version or an older one, skips a minor version, or is one that the cluster refuses. */
  'next-target-unreachable': {
    scope: 'target',
    label: (t) => t('Target version'),
    needsVersion: true,
    lists: ['ClusterVersion'],
    whyNotApplicable: needsTarget,
  },
  /** A known risk applies to the target, or could not be ruled out. Not checked for a target that is not on offer. */
  'next-target-risk': {
    scope: 'target',
    label: (t) => t('Known risks'),
    lists: ['ClusterVersion'],
    whyNotApplicable: (context) => needsDirectUpdate(context) ?? needsTarget(context),
  },
};
