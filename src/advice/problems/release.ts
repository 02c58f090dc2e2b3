import type { Failure } from '../../cluster/messages/failing';
import { says } from '../../cluster/messages/phrases';
import { kindAndName, operatorResource, VERSION_RESOURCE } from '../../cluster/resource';
import { MACHINE_CONFIG } from '../../cluster/run-levels';
import { nameList, sentences, type Translate } from '../../shared/text';
import type { OperatorStatus } from '../../update/update';
import { oc } from '../commands';
import { findWebhook } from '../errors/admission';
import { listApiServices } from '../errors/connections';
import {
  askSupport,
  changeObject,
  lookAt,
  openSupportCase,
  readVersionOperatorLog,
  type Step,
} from '../steps';
import type { Advice, Advise, Checks, Explanation } from './advice';
import { jumpSentence } from './request';

const stoppedController: Advise<
  'version-operator-down' | 'machine-config-operator-down' | 'pool-controller-down'
> = ({ id, object, isScaledDown }, { objects, t }) => {
  const isOfPools = id === 'pool-controller-down';
  const effect = isOfPools
    ? t('It picks, drains and uncordons nodes, so no node is updated without it.')
    : t('No update can be carried out without it, and the status that it writes is out of date.');
  return {
    title: {
      'version-operator-down': t('The Cluster Version Operator is not running'),
      'machine-config-operator-down': t('The Machine Config Operator is not running'),
      'pool-controller-down': t('The machine config controller is not running'),
    }[id],
    detail: sentences(isScaledDown && t('Its Deployment is scaled to zero.'), effect),
    resources: [...objects, isOfPools ? operatorResource({ name: MACHINE_CONFIG }) : undefined],
    otherwise: [lookAt(object, t), isScaledDown && { action: 'start-controller', deployment: object }],
  };
};

/** The Cluster Version Operator keeps the API server's own error to its log, and reports only its kind. */
function manifestStep(text: string, t: Translate): Step {
  if (says(text, 'api-unavailable')) return listApiServices(t);
  const correct = t(
    'Correct the field that the log names. If it names a ValidatingAdmissionPolicy, exempt the platform in its binding',
  );
  if (says(text, 'object-invalid'))
    return changeObject(correct, oc('get', 'validatingadmissionpolicybindings'));
  const repair = t(
    'If the log names an admission webhook, find its configuration. Repair the webhook, or exempt the platform from it',
  );
  return { action: 'change-object', ...findWebhook(repair) };
}

function failureTitle(failure: Failure, t: Translate): string {
  if (failure.type === 'workload') return t('{{kind}} {{name}} cannot roll out', kindAndName(failure.object));
  if (failure.type === 'manifest' || failure.type === 'other')
    return t('The cluster reports that it is failing');
  const names = nameList(failure.operators, t);
  return {
    unavailable: t('ClusterVersion reports {{names}} as not available', { names }),
    degraded: t('ClusterVersion reports {{names}} as degraded', { names }),
    'no-versions': t('The release declares no versions for {{names}}', { names }),
  }[failure.type];
}

export const RELEASE_ADVICE = {
  'version-operator-down': stoppedController,
  'machine-config-operator-down': stoppedController,
  'pool-controller-down': stoppedController,

  'overrides-set'({ frozen, severity }, { all, isPreflight, t }) {
    const unmanaged = all.map(({ object }) => object);
    const common: Partial<Explanation> = {
      resources: [...frozen.map(operatorResource), ...unmanaged, VERSION_RESOURCE],
      steps: [{ action: 'remove-overrides' }],
    };
    if (isPreflight) {
      const names = unmanaged.map(({ kind, name }) => `${kind}/${name}`);
      const detail = t(
        'Unmanaged: {{names}}. Overrides block minor updates, and up to 4.21 patch updates too.',
        { names: nameList(names, t) },
      );
      return { ...common, title: t('ClusterVersion overrides block the next update'), detail };
    }
    if (severity === 'info') {
      const detail = t('They stay as they are, and block the next minor update.');
      return { ...common, title: t('Overrides keep some objects out of this update'), detail };
    }
    return {
      ...common,
      title: t('An override keeps {{names}} from updating', { names: nameList(frozen, t) }),
      detail: t(
        "ClusterVersion marks the Operator's Deployment as unmanaged. The update skips it, and then waits for the new version with no time limit.",
      ),
    };
  },

  'manifest-rejected'({ manifest, passing, severity, message }, { objects, t }) {
    const lasting =
      severity === 'info'
        ? t('Errors of this kind usually pass on the next try.')
        : t('Errors of this kind usually pass on the next try, but this one has not.');
    return {
      title: manifest
        ? t('The release cannot apply {{kind}} {{name}}', kindAndName(manifest))
        : t('The release cannot apply a manifest'),
      detail: passing ? lasting : t('The API server rejects it.'),
      resources: [manifest, ...objects],
      steps: [readVersionOperatorLog(t)],
      otherwise: [manifestStep(message?.text ?? '', t), askSupport(t)],
    };
  },

  'cluster-failing'({ failure, related = [], isRoutine }, { update, isPreflight, t }) {
    const isUnhealthy = ({ name, health }: OperatorStatus): boolean =>
      health !== 'healthy' && related.some((resource) => resource?.name === name);
    if (isPreflight && isRoutine && !update.operators.some(isUnhealthy))
      return {
        title: t('ClusterVersion still reports a failure that has cleared'),
        detail: t(
          'Every cluster Operator that it names is healthy now. The condition clears within minutes.',
        ),
        resources: [VERSION_RESOURCE],
      };
    const broken = openSupportCase(
      t('The release itself is broken. Request a later one, and open a support case.'),
    );
    return {
      title: failureTitle(failure, t),
      resources: related.length > 0 ? related : [VERSION_RESOURCE],
      steps: failure.type === 'workload' ? [lookAt(failure.object, t)] : [],
      otherwise: failure.type === 'no-versions' ? [broken] : [readVersionOperatorLog(t), askSupport(t)],
    };
  },

  'version-jump': (_, { update: { release }, t }) => ({
    title:
      release.jump === 'older'
        ? t('This update goes back to an older version')
        : t('This update skips a minor version'),
    detail: jumpSentence(release.jump, release.version, t),
  }),

  'checks-waived'({ entry, isForced }, { t }) {
    const isUnverified = entry.verified === false;
    const otherwise = isUnverified
      ? t('The signature of this release was not verified')
      : t('This update was accepted with known risks');
    return {
      title: isForced ? t('This update was forced') : otherwise,
      detail: sentences(
        isForced &&
          t(
            'The force option skips the signature check and the preconditions. It does nothing for an update that is already running.',
          ),
        isUnverified && t('The release is unverified.'),
        entry.acceptedRisks && t('The cluster recorded the risks that were accepted.'),
      ),
    };
  },
} satisfies Advice;

export const RELEASE_CHECKS: Checks = {
  /** The Cluster Version Operator, the Machine Config Operator or the machine config controller is not running. */
  'next-controller-down': {
    label: (t) => t('Update controllers'),
    problems: ['version-operator-down', 'machine-config-operator-down', 'pool-controller-down'],
    whyNotApplicable: ({ update, t }) =>
      update.topology === 'hosted' && t('They run on the management cluster.'),
  },
  /** ClusterVersion is Invalid, or is Failing for a reason other than a cluster Operator whose health was read. */
  'next-version-failing': {
    label: (t) => t('ClusterVersion conditions'),
    problems: ['request-invalid', 'manifest-rejected', 'cluster-failing', 'operator-slow'],
    lists: ['ClusterVersion'],
  },
  /** ClusterVersion leaves objects unmanaged, which blocks or stalls patch updates too. */
  'next-overrides-set': {
    label: (t) => t('ClusterVersion overrides'),
    problems: ['overrides-set'],
    lists: ['ClusterVersion'],
  },
};
