import { admissionChangeOf } from '../../cluster/admission';
import { podsPath } from '../../cluster/console-paths';
import { says } from '../../cluster/messages/phrases';
import {
  clearsByItself,
  failureIn,
  isAwaitingBackup,
  type Precondition,
  type Refusal,
  upgradeableCausesIn,
} from '../../cluster/messages/refusal';
import { VERSION_OPERATOR_NAMESPACE } from '../../cluster/queries';
import { operatorResource, resourceOf } from '../../cluster/resource';
import type { VersionJump } from '../../cluster/versions';
import {
  ACKS_RESOURCE,
  addOnResources,
  addOnsBlocking,
  readUpgradeable,
} from '../../diagnosis/detect/target/minor-update';
import type { Graded } from '../../diagnosis/grade';
import { isPassingRefusal, preconditionSeverity } from '../../diagnosis/grade/during-update';
import { sentences, type Translate } from '../../shared/text';
import type { Context } from '../actions/action';
import { quote } from '../causes';
import { oc } from '../commands';
import { admissionRemedy } from '../errors/admission';
import {
  applicable,
  changeSetting,
  listAllUpdates,
  listPods,
  listUpdates,
  readVersionOperatorLog,
  type Step,
  type Steps,
} from '../steps';
import type { Advice, Explanation } from './advice';
import { supplySignature } from './mirror';
import { acknowledgementSteps, doWhatItAsks, notUpgradeableSteps, updateAddOn } from './upgradeable';

type Fix = Required<Pick<Explanation, 'resources' | 'steps'>>;

const MAX_ADD_ONS = 4;
const WITHDRAW: Step[] = [{ action: 'withdraw-request', alternative: true }];

const changeRequest = (text: string): Step => changeSetting('request', listUpdates(text));

export function jumpSentence(jump: VersionJump | undefined, version = '', t: Translate): string {
  if (!jump) return '';
  return jump === 'older'
    ? t('{{version}} is older than the version before it, and OpenShift does not support rolling back.', {
        version,
      })
    : t('{{version}} skips a minor version, and OpenShift supports only one minor version at a time.', {
        version,
      });
}

function upgradeableFix(precondition: Precondition, context: Context): Fix {
  const { update, t } = context;
  const { isVague, hasOverrides, isDeleting, isUpdating, ...says } = upgradeableCausesIn(precondition);
  const upgradeable = readUpgradeable(context);
  const needsAck = says.needsAck || (isVague && upgradeable.openGates.length > 0);
  const operators =
    isVague || !(needsAck || hasOverrides || isDeleting || isUpdating) ? upgradeable.operators : [];
  const addOns =
    operators.length > 0 ? addOnsBlocking(update.request?.label, context).slice(0, MAX_ADD_ONS) : [];
  const others = operators.filter(
    ({ metadata }) => addOns.length === 0 || metadata.name !== 'operator-lifecycle-manager',
  );
  const steps = applicable([
    ...(needsAck ? acknowledgementSteps(precondition.text, context) : []),
    ...addOns.map((addOn) => updateAddOn(addOn, t)),
    ...others.flatMap((operator) => notUpgradeableSteps(operator, context)),
    hasOverrides && { action: 'remove-overrides' },
    isUpdating && t('Wait for the running update to end.'),
    isDeleting &&
      t('Wait for the deletions to end. If they last, check the finalizers of the objects named.'),
  ]);
  const objecting = operators.map((operator) => resourceOf('ClusterOperator', operator));
  const resources = [needsAck ? ACKS_RESOURCE : undefined, ...addOns.flatMap(addOnResources), ...objecting];
  return { resources, steps: steps.length > 0 ? steps : [doWhatItAsks(t)] };
}

function preconditionFix(precondition: Precondition, context: Context): Fix {
  const { t } = context;
  const { name, reason, blocks } = precondition;
  const only = (...steps: Steps): Fix => ({ resources: [], steps });
  if (name === 'ClusterVersionRecommendedUpdate')
    return only(listAllUpdates(t('Read the known risks of this update')));
  if (!blocks) return only();
  if (reason === 'InvalidDesiredVersion' || reason === 'UnknownError')
    return only(changeRequest(t('Correct the request: it names no valid version.')));
  switch (name) {
    case 'ClusterVersionUpgradeable':
      return upgradeableFix(precondition, context);
    case 'ClusterVersionRollback':
      return only(changeRequest(t('A cluster cannot go back to that version. Choose a later one')));
    case 'ClusterVersionGiantHop':
      return only(changeRequest(t('Update one minor version at a time. Choose the next one')));
    case 'EtcdRecentBackup': {
      const text = isAwaitingBackup(precondition)
        ? t('Wait for the backup pod to finish')
        : t('Check the backup pod, and the disk space on the control plane nodes');
      return { resources: [operatorResource({ name: 'etcd' })], steps: [listPods(text, 'openshift-etcd')] };
    }
    default:
      return only(t('Do what the message asks.'));
  }
}

function refusalSteps({ step, condition: { reason, message = '' } }: Refusal, t: Translate): Step[] {
  const command = oc('-n', VERSION_OPERATOR_NAMESPACE, 'get', 'events', '--field-selector=type=Warning');
  if (step === 'preconditions') return [];
  if (step === 'retrieval')
    return [{ text: t('Read why the download failed'), url: podsPath(VERSION_OPERATOR_NAMESPACE), command }];
  if (step === 'loading' && reason === 'VerifyPayloadVersion')
    return [changeRequest(t('The image holds another version than the request names. Correct the request'))];
  if (step === 'loading') return [changeRequest(t('The image is not a usable release. Choose another'))];
  if (says(message, 'not-by-digest'))
    return [changeRequest(t('Request the release by its digest (@sha256:). A tag cannot be verified.'))];
  return [{ text: t('Read why the signature check failed'), command }, supplySignature(t)];
}

function passingRefusal(
  { refusal, request, severity }: Graded<'release-refused'>,
  t: Translate,
): Explanation {
  const version = request.label;
  if (severity !== 'info')
    return {
      title: t('The update to {{version}} has waited longer than usual to start', { version }),
      detail: t('Its preconditions should have cleared by now. The update starts by itself once they do.'),
    };
  if (refusal.preconditions.some(isAwaitingBackup))
    return {
      title: t('Waiting for a backup; this clears by itself'),
      detail: t(
        'The cluster backs up etcd before it accepts {{version}}. That usually takes under 4 minutes, and then the update starts.',
        { version },
      ),
    };
  const detail = t('The update to {{version}} then starts by itself.', { version });
  return { title: t('Waiting for other work to end; this clears by itself'), detail };
}

export const REQUEST_ADVICE = {
  'release-pod-failing': ({ request }, { t }) => ({
    title: t('Release {{version}} cannot be downloaded', { version: request.label }),
    detail: t('The update starts by itself once the download works.'),
    last: WITHDRAW,
  }),

  'request-invalid': (_, { update: { request }, t }) => ({
    title: request
      ? t('The request for {{version}} is invalid', { version: request.label })
      : t('ClusterVersion is invalid'),
    detail: sentences(
      jumpSentence(request?.jump, request?.label, t),
      request && t('The cluster ignores it until it is corrected, and then starts by itself.'),
    ),
    steps: [
      request
        ? changeRequest(t('List the available updates, and request one of them'))
        : readVersionOperatorLog(t),
    ],
    last: request && WITHDRAW,
  }),

  'request-ignored'({ request: { label, jump, toMultiArch }, isCurrentImage }, { t }) {
    const notOffered = t(
      'The request has no image, and that version is not among the available updates. No condition reports this.',
    );
    const notFound = toMultiArch
      ? t(
          'A migration looks its release up in the update graph, which the cluster cannot retrieve. The update starts by itself once the cause is cleared.',
        )
      : sentences(jumpSentence(jump, label, t), notOffered);
    return {
      title: t('The cluster is ignoring the request for {{version}}', { version: label }),
      detail: isCurrentImage
        ? t(
            'The request still has the image of the current release, and the cluster goes by the image. Request the version again with oc adm upgrade, which sets both.',
          )
        : notFound,
      steps: [listUpdates(t('Check the channel and the available updates')), ...WITHDRAW],
    };
  },

  'release-refused'(problem, context) {
    const { request, refusal, pods, severity } = problem;
    const { update, objects, t } = context;
    const version = request.label;
    const blockers = refusal.preconditions.filter(({ blocks }) => blocks);
    const parts = [...blockers, ...refusal.preconditions.filter(({ blocks }) => !blocks)].map(
      (precondition) => {
        const { name, reason, text, blocks } = precondition;
        const blocking = clearsByItself(precondition)
          ? t('{{name}} blocks the update for now ({{reason}})', { name, reason })
          : t('{{name}} blocks the update ({{reason}})', { name, reason });
        return {
          ...preconditionFix(precondition, context),
          rule: blocks ? 'precondition-blocks' : 'precondition-warns',
          severity: preconditionSeverity(precondition, severity),
          title: blocks ? blocking : t('{{name}} only warns ({{reason}})', { name, reason }),
          detail: text,
        };
      },
    );
    const fixes = parts.slice(0, blockers.length);
    const change = pods.map(admissionChangeOf).find(Boolean);
    const admission = change && admissionRemedy(change, VERSION_OPERATOR_NAMESPACE, t);
    return {
      title: {
        retrieval: t('Release {{version}} could not be retrieved', { version }),
        signature: t('The signature of release {{version}} could not be verified', { version }),
        loading: t('Release {{version}} could not be loaded', { version }),
        preconditions: t('Preconditions refuse the update to {{version}}', { version }),
      }[refusal.step],
      detail: sentences(
        update.stage !== 'release' &&
          t('The earlier update to {{version}} continues.', { version: update.to }),
        jumpSentence(request.jump, version, t),
        admission?.meaning,
        t('The cluster keeps trying: the update starts by itself once the cause is cleared.'),
        !problem.message && parts.length === 0 && quote(failureIn(refusal), t),
      ),
      ...(isPassingRefusal(refusal, update) && passingRefusal(problem, t)),
      parts,
      resources: [...objects, ...fixes.flatMap(({ resources }) => resources)],
      steps: refusalSteps(refusal, t),
      otherwise: admission?.steps,
      last: [...fixes.flatMap(({ steps }) => steps), ...WITHDRAW],
    };
  },

  'release-pending': ({ request }, { update, t }) => ({
    title: t('Release {{version}} is requested and not yet accepted', { version: request.label }),
    detail:
      update.kind === 'install'
        ? t('The cluster takes no new target until its installation ends.')
        : t(
            'The cluster downloads it, verifies it and checks its preconditions. That usually takes a minute or two.',
          ),
    steps: WITHDRAW,
  }),
} satisfies Advice;
