import { changedAt, conditionText } from '../../../cluster/conditions';
import { podsPath } from '../../../cluster/console-paths';
import type { Refusal } from '../../../cluster/messages/refusal';
import { VERSION_OPERATOR_NAMESPACE } from '../../../cluster/queries';
import { resourceOf, VERSION_RESOURCE } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import type { Translate } from '../../../shared/translate';
import { oc } from '../../advice/commands';
import { changeRequest, WITHDRAW_REQUEST } from '../../advice/upgradeable';
import { downloadAdvice } from '../../advice/version-operator';
import { defineRule, type Draft, type Severity, type Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { blockerRemedy, clearsByItself, isAwaitingBackup, preconditionFindings } from './preconditions';
import { jumpSentence } from './version-jump';

function titleOf({ step }: Refusal, version: string, t: Translate): string {
  return {
    retrieval: () => t('Release {{version}} could not be retrieved', { version }),
    signature: () => t('The signature of release {{version}} could not be verified', { version }),
    loading: () => t('Release {{version}} could not be loaded', { version }),
    preconditions: () => t('Preconditions refuse the update to {{version}}', { version }),
  }[step]();
}

function stepsOf({ step, condition: { reason, message = '' } }: Refusal, t: Translate): Step[] {
  const events = oc('-n', VERSION_OPERATOR_NAMESPACE, 'get', 'events', '--field-selector=type=Warning');
  if (step === 'retrieval') {
    return [
      {
        text: t('Read why the download failed'),
        url: podsPath(VERSION_OPERATOR_NAMESPACE),
        command: events,
      },
    ];
  }
  if (step === 'signature' && message.includes('not accessed via digest'))
    return [changeRequest(t('Request the release by its digest (@sha256:). A tag cannot be verified.'))];
  if (step === 'signature') {
    return [
      { text: t('Read why the signature check failed'), command: events },
      {
        action: 'change-infrastructure',
        text: t(
          'Let the cluster reach the signature store through its proxy or firewall. With a mirror, apply the signature ConfigMap that came with the release',
        ),
        command: oc(
          '-n',
          'openshift-config-managed',
          'get',
          'cm',
          '-l',
          'release.openshift.io/verification-signatures',
        ),
      },
    ];
  }
  if (step !== 'loading') return [];
  const text =
    reason === 'VerifyPayloadVersion'
      ? t('The image holds another version than the request names. Correct the request')
      : t('The image is not a usable release. Choose another');
  return [changeRequest(text)];
}

function waitingWords(
  { preconditions }: Refusal,
  version: string,
  severity: Severity,
  t: Translate,
): Pick<Draft, 'title' | 'detail'> {
  if (severity !== 'info') {
    return {
      title: t('The update to {{version}} has waited longer than usual to start', { version }),
      detail: t('Its preconditions should have cleared by now. The update starts by itself once they do.'),
    };
  }
  return preconditions.some(isAwaitingBackup)
    ? {
        title: t('Waiting for a backup; this clears by itself'),
        detail: t(
          'The cluster backs up etcd before it accepts {{version}}. That usually takes under 4 minutes, and then the update starts.',
          { version },
        ),
      }
    : {
        title: t('Waiting for other work to end; this clears by itself'),
        detail: t('The update to {{version}} then starts by itself.', { version }),
      };
}

const failureIn = ({ condition: { message = '' } }: Refusal): string =>
  message.slice(message.includes('failure=') ? message.indexOf('failure=') + 8 : 0);

export const releaseRefused = defineRule({
  id: 'release-refused',
  about: 'The requested release failed retrieval, its signature check, loading or preconditions.',
  find(context) {
    const { update, evidence, now, t } = context;
    const refusal = update.request?.refusal;
    if (!update.request || !refusal) return [];
    const version = update.request.label;
    const since = changedAt(refusal.condition);
    const blockers = refusal.preconditions.filter(({ blocks }) => blocks);
    const holds = update.stage === 'release';
    // A second update that will start unattended, perhaps hours from now, deserves a warning.
    const passing = !update.release.applying && blockers.length > 0 && blockers.every(clearsByItself);
    const refused = holds ? 'danger' : 'warning';
    const severity = passing ? severityAfter(GRACE.selfClearing, since, now) : refused;
    const parts = preconditionFindings(refusal.preconditions, severity, context);
    const remedy = blockerRemedy(parts);
    const download = refusal.step === 'retrieval' ? downloadAdvice(context) : undefined;
    const failedPods =
      refusal.step === 'retrieval'
        ? evidence.versionOperator.releasePods.filter(({ status }) => status?.phase === 'Failed').slice(0, 1)
        : [];
    const lasting = blockers.filter((blocker) => !clearsByItself(blocker));
    const quoted = lasting.length > 0 ? lasting : blockers;
    const detail = sentences(
      !holds && t('The earlier update to {{version}} continues.', { version: update.to }),
      jumpSentence(update.request.jump, version, t),
      download?.advice?.meaning,
      t('The cluster keeps trying: the update starts by itself once the cause is cleared.'),
      t('The message is: {{words}}', {
        words: quoted.map(({ text, reason }) => text || reason).join('\n') || failureIn(refusal),
      }),
    );
    return [
      {
        severity,
        advisory: !holds,
        ...(passing
          ? waitingWords(refusal, version, severity, t)
          : { title: titleOf(refusal, version, t), detail }),
        since,
        parts,
        resources: [
          VERSION_RESOURCE,
          ...remedy.resources,
          ...(download?.resources ?? []),
          ...failedPods.map((pod) => resourceOf('Pod', pod)),
        ],
        steps: [
          ...stepsOf(refusal, t),
          ...(download?.advice?.steps ?? []),
          ...remedy.steps,
          WITHDRAW_REQUEST,
        ],
        evidence: [conditionText(refusal.condition)],
      },
    ];
  },
});
