import { conditionIf, conditionText } from '../../cluster/conditions';
import { webAddress } from '../../cluster/console-paths';
import { VERSION_RESOURCE } from '../../cluster/resource';
import { minorOf } from '../../cluster/versions';
import { nameList, sentences } from '../../shared/format';
import { compareNames, groupBy } from '../../shared/ordering';
import { type Offer, offeredUpdates, type Risk } from '../../update/offers';
import { oc } from '../advice/commands';
import type { Context, Draft, Step } from '../finding';
import { type Check, needsTarget, type NextUpdateRule } from './check';
import { isCountedAlert } from './firing-alerts';
import { isReachable } from './target-version';

const readAbout = (risk: Risk, { t }: Context): Step => ({
  text: t('Read about the risk'),
  url: webAddress(risk.url),
  command: oc('adm', 'upgrade', '--include-not-recommended'),
});

function notOffered(target: string, { update, t }: Context): Draft {
  const isCutOff = conditionIf(update.version, 'RetrievedUpdates', 'False') !== undefined;
  return {
    severity: 'info',
    inconclusive: true,
    // Only a cluster that cannot ask has reason to go ahead with a version that it is not offered.
    cannotBeAccepted: !isCutOff,
    title: t('The risks of {{target}} are not known', { target }),
    detail: isCutOff
      ? t(
          'The cluster cannot retrieve available updates, so it knows neither their risks nor the supported paths.',
        )
      : t('The cluster is not offered {{target}}, so there may be no supported path to it.', { target }),
    resources: [VERSION_RESOURCE],
    steps: [
      isCutOff
        ? { text: t('Look up the path and its known risks in the update graph, and read the release notes.') }
        : {
            text: t(
              'Check that the channel carries {{minor}}, and whether a later patch version must come first',
              { minor: minorOf(target) },
            ),
            command: oc('adm', 'upgrade', '--include-not-recommended'),
          },
    ],
  };
}

/** The cluster makes a risk of each alert that bears on an update. Those that were read have their own checks. */
const isJudgedAsAlert = ({ name }: Risk, { evidence }: Context): boolean =>
  name === 'PodDisruptionBudgetAtLimit' ||
  evidence.alerts.items.some((alert) => alert.labels.alertname === name && isCountedAlert(alert));

function exposures({ version, isRecommended, condition, risks }: Offer, context: Context): Draft[] {
  const { update, t } = context;
  const other = offeredUpdates(update).find(
    (offer) => offer.isRecommended && offer.risks.length === 0 && minorOf(offer.version) === minorOf(version),
  );
  const choice = other
    ? t('Update to {{version}} instead, which is recommended, or accept the risk.', {
        version: other.version,
      })
    : t('Wait for a version that is recommended, or accept the risk.');
  const all =
    risks.length > 0 || isRecommended
      ? risks
      : [{ name: condition?.reason ?? version, message: condition?.message }];
  return all.map((risk) => ({
    severity: isJudgedAsAlert(risk, context) ? 'info' : 'warning',
    acceptAs: risk.name,
    title:
      isRecommended || condition?.status === 'False'
        ? t('Known risk {{name}} applies to {{version}}', { name: risk.name, version })
        : t('Known risk {{name}} could not be ruled out for {{version}}', { name: risk.name, version }),
    detail: sentences(
      risk.message,
      isJudgedAsAlert(risk, context) && t('It stands for an alert, whose cause the other checks judge.'),
      isRecommended
        ? t('It is accepted in ClusterVersion.')
        : t('The cluster does not recommend this update.'),
    ),
    resources: [VERSION_RESOURCE],
    steps: [readAbout(risk, context), ...(isRecommended ? [] : [{ text: choice }])],
    evidence: [condition && conditionText(condition)],
  }));
}

export const targetRisks: Check = {
  id: 'next-target-risk',
  about:
    'A known risk applies to the target, or could not be ruled out. Not checked for a target that is not on offer.',
  scope: 'target',
  label: (t) => t('Known risks'),
  gaps: ({ basicGaps }) => basicGaps.version,
  whyNotApplicable: (context) =>
    context.target && !isReachable(context.target, context)
      ? context.t('The cluster cannot update to this version.')
      : needsTarget(context),
  find(context) {
    const { update, target = '' } = context;
    const offer = offeredUpdates(update).find(({ version }) => version === target);
    return offer ? exposures(offer, context) : [notOffered(target, context)];
  },
};

export const updateRisks: NextUpdateRule = {
  id: 'next-update-risk',
  about: 'A known risk applies to updates on offer other than the target, or could not be ruled out.',
  find(context) {
    const { update, target, t } = context;
    const offers = offeredUpdates(update);
    const ofTarget = offers.find(({ version }) => version === target)?.risks.map(({ name }) => name);
    const all = offers.flatMap(({ version, isRecommended, risks }) =>
      isRecommended ? [] : risks.map((risk) => ({ risk, version })),
    );
    return [...groupBy(all, ({ risk }) => risk.name)]
      .filter(([name]) => !ofTarget?.includes(name))
      .sort(([a], [b]) => compareNames(a, b))
      .map(([name, group]) => ({
        severity: 'info',
        title: t('Known risk {{name}} may apply to {{versions}}', {
          name,
          versions: nameList(group.map(({ version }) => version).reverse(), t),
        }),
        detail: sentences(
          group[0].risk.message,
          t('The cluster does not recommend those updates, but would accept them.'),
        ),
        resources: [VERSION_RESOURCE],
        steps: [readAbout(group[0].risk, context)],
      }));
  },
};
