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

function wayThere(target: string, context: Context): Step[] {
  const { update, t } = context;
  const minor = nextMinorOf(update.release.version);
  const offer = offeredUpdates(update).find(
    ({ version, isRecommended }) => isRecommended && minorsBetween(minor, version) === 0,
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
  if ((minorsBetween(version, target) ?? Infinity) <= 1) return undefined;
  return {
    title: t('An update to {{target}} would skip a minor version', { target }),
    detail: t(
      'The cluster is at {{minor}}, and its control plane must go through every minor version, even in a control-plane-only update.',
      { minor: minorOf(version) },
    ),
    steps: wayThere(target, context),
  };
}

export const isReachable = (target: string, context: Context): boolean => !objection(target, context);

export const targetVersion: Check = {
  id: 'next-target-unreachable',
  about: 'The target is the current version or an older one, or skips a minor version.',
  scope: 'target',
  label: (t) => t('Target version'),
  gaps: ({ basicGaps }) => basicGaps.version,
  whyNotApplicable: needsTarget,
  find(context) {
    const found = context.target && objection(context.target, context);
    return found ? [{ ...found, severity: 'warning', resources: [VERSION_RESOURCE] }] : [];
  },
};
