import { conditionIf, conditionText } from '../../../cluster/conditions';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import type { Request } from '../../../update/release';
import type { Update } from '../../../update/update';
import { oc } from '../../advice/commands';
import { WITHDRAW_REQUEST } from '../../advice/upgradeable';
import { type Context, defineRule } from '../../finding';
import { jumpSentence } from './version-jump';

// A request with no image is looked up only among the available updates. If its version is in the
// history it still counts as valid, so no condition changes at all.
function isIgnored({ request, version }: Update): boolean {
  if (!request || request.refusal || request.release.image) return false;
  const isWanted = (release: { version?: string }): boolean => release.version === request.release.version;
  if (version.status?.availableUpdates?.some(isWanted) || !version.status?.history?.some(isWanted))
    return false;
  // A migration's release is missing from the list until the next retrieval, which takes moments.
  return !request.toMultiArch || conditionIf(version, 'RetrievedUpdates', 'False') !== undefined;
}

/** A release is loaded anew only when the image changes, as a merge patch of the version alone leaves it. */
const hasCurrentImage = ({ request, version }: Update): boolean =>
  request?.release.image !== undefined &&
  request.release.image === version.status?.desired?.image &&
  request.release.version !== version.status.desired.version &&
  !request.refusal;

function explanation({ update, t }: Context, { toMultiArch, jump, label }: Request): string {
  if (hasCurrentImage(update))
    return t(
      'The request still has the image of the current release, and the cluster goes by the image. Request the version again with oc adm upgrade, which sets both.',
    );
  return toMultiArch
    ? t(
        'A migration looks its release up in the update graph, which the cluster cannot retrieve. The update starts by itself once the cause is cleared.',
      )
    : sentences(
        jumpSentence(jump, label, t),
        t(
          'The request has no image, and that version is not among the available updates. No condition reports this.',
        ),
      );
}

export const requestIgnored = defineRule({
  id: 'request-ignored',
  about:
    "The request names a version that is not an available update and no image, or a new version and the current release's image. The cluster ignores it without a word.",
  find(context) {
    const { update, t } = context;
    if (!update.request || !(isIgnored(update) || hasCurrentImage(update))) return [];
    const retrieval = conditionIf(update.version, 'RetrievedUpdates', 'False');
    const holds = update.stage === 'release';
    return [
      {
        severity: holds ? 'danger' : 'warning',
        advisory: !holds,
        title: t('The cluster is ignoring the request for {{version}}', { version: update.request.label }),
        detail: explanation(context, update.request),
        resources: [VERSION_RESOURCE],
        steps: [
          { text: t('Check the channel and the available updates'), command: oc('adm', 'upgrade') },
          WITHDRAW_REQUEST,
        ],
        evidence: [retrieval && conditionText(retrieval)],
      },
    ];
  },
});
