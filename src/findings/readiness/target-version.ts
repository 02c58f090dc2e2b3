import { VERSION_RESOURCE } from '../../cluster/resource';
import { compareVersions, minorOf, minorsBetween, nextMinorOf } from '../../cluster/versions';
import { offeredUpdates } from '../../update/offers';
import { oc } from '../advice/commands';
import type { Context, Draft, Step } from '../finding';
import { type Check, needsTarget } from './check';

const listUpdates = ({ t }: Context): Step => ({
  text: t('Choose one of the available updates'),
  command: oc('adm', 'upgrade'),
});

function wayThere(target: string, minor: string | undefined, context: Context): Step[] {
  const { update, t } = context;
  const offer = offeredUpdates(update).find(
    ({ version, isRecommended }) => isRecommended && minorOf(version) === minor,
  );
  if (offer)
    return [
      {
        text: t('Update to {{version}} first, and then check {{target}} again.', {
          version: offer.version,
          target,
        }),
      },
    ];
  return [
    {
      text: t(
        'Update to {{minor}} first. If no such update is available, choose a channel of that version or a later one',
        { minor },
      ),
      command: oc('adm', 'upgrade'),
    },
  ];
}

function objection(target: string, context: Context): Pick<Draft, 'title' | 'detail' | 'steps'> | undefined {
  const { update, t } = context;
  const { version } = update.release;
  const order = compareVersions(target, version);
  if (order === undefined) return undefined;
  if (order === 0)
    return {
      title: t('The cluster is already at {{target}}', { target }),
      detail: t('There is nothing to update.'),
      steps: [listUpdates(context)],
    };
  if (order < 0)
    return {
      title: t('Version {{target}} is older than {{version}}', { target, version }),
      detail: t(
        'OpenShift does not support a rollback. To get past a fault, update to a later version that fixes it.',
      ),
      steps: [listUpdates(context)],
    };
  if ((minorsBetween(version, target) ?? Infinity) <= 1) {
    const isOffered = offeredUpdates(update).some((offer) => offer.version === target);
    if (isOffered || !version?.startsWith('4.') || !/^5\.[1-9]/.test(target)) return undefined;
    return {
      title: t('The cluster does not accept an update to {{target}}', { target }),
      detail: t('From OpenShift 4, the Cluster Version Operator accepts no version of OpenShift 5 but 5.0.'),
      steps: wayThere(target, '5.0', context),
    };
  }
  return {
    title: t('An update to {{target}} would skip a minor version', { target }),
    detail: t(
      'The cluster is at {{minor}}, and its control plane must go through every minor version, even in a control-plane-only update.',
      { minor: minorOf(version) },
    ),
    steps: wayThere(target, nextMinorOf(version, target), context),
  };
}

export const isReachable = (target: string, context: Context): boolean => !objection(target, context);

export const targetVersion: Check = {
  id: 'next-target-unreachable',
  about:
    'The target is the current version or an older one, skips a minor version, or is one that the cluster refuses.',
  scope: 'target',
  label: (t) => t('Target version'),
  gaps: ({ basicGaps }) => basicGaps.version,
  whyNotApplicable: needsTarget,
  find(context) {
    const found = context.target && objection(context.target, context);
    return found
      ? [{ ...found, severity: 'warning', cannotBeAccepted: true, resources: [VERSION_RESOURCE] }]
      : [];
  },
};
