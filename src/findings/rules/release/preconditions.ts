import { podsPath } from '../../../cluster/console-paths';
import { type Precondition, reasonsOf } from '../../../cluster/messages/refusal';
import { type Resource, resourceOf } from '../../../cluster/resource';
import { addOnsBlocking } from '../../../evidence/add-ons';
import { addOnResources, updateAddOn } from '../../advice/add-ons';
import { oc } from '../../advice/commands';
import {
  acknowledgementSteps,
  ACKS_RESOURCE,
  changeRequest,
  notUpgradeableSteps,
  REMOVE_OVERRIDES,
} from '../../advice/upgradeable';
import type { Context, Part, Severity, Step } from '../../finding';

export const PRECONDITION_PARTS = {
  blocks: { id: 'precondition-blocks', about: 'A precondition that keeps the release from being accepted.' },
  warns: { id: 'precondition-warns', about: 'A precondition that is worded like a blocker, but only warns.' },
};

const MAX_ADD_ONS = 4;

const BACKUP_UNDER_WAY = new Set(['ControllerStarted', 'UpgradeBackupInProgress', 'EtcdRecentBackupNotSet']);

const PASSING_REASON =
  /^(ResourceDelet(es|ion)InProgress|PoolUpdating|UpdateInProgress|ClusterVersionUpdating)$/;

export const isAwaitingBackup = ({ name, reason }: Precondition): boolean =>
  name === 'EtcdRecentBackup' && BACKUP_UNDER_WAY.has(reason);

export const clearsByItself = (precondition: Precondition): boolean =>
  isAwaitingBackup(precondition) || reasonsOf(precondition).every((reason) => PASSING_REASON.test(reason));

interface Remedy {
  resources: Resource[];
  steps: Step[];
}

const advice = (...steps: Step[]): Remedy => ({ resources: [], steps });

/** This precondition copies Upgradeable=False, which may have several causes at once. */
function upgradeableRemedy({ reason, text }: Precondition, context: Context): Remedy {
  const { update, evidence, t } = context;
  const says = (pattern: RegExp): boolean => pattern.test(`${reason} ${text}`);
  const isVague = says(/^(MultipleReasons|RiskNameNotCompatible)/);
  const needsAck = says(/AdminAck|AdminGates/) || (isVague && evidence.upgradeable.openGates.length > 0);
  const hasOverrides = says(/ClusterVersionOverrides|cluster version overrides/);
  const isDeleting = says(/ResourceDelet|resource deletions/);
  const isUpdating = says(/UpdateInProgress|ClusterVersionUpdating|already in progress/);
  const operators =
    isVague || !(needsAck || hasOverrides || isDeleting || isUpdating) ? evidence.upgradeable.operators : [];
  const addOns =
    operators.length > 0 ? addOnsBlocking(evidence.addOns, update.request?.label).slice(0, MAX_ADD_ONS) : [];
  const others = operators.filter(
    ({ metadata }) => addOns.length === 0 || metadata.name !== 'operator-lifecycle-manager',
  );
  const steps = [
    ...(needsAck ? acknowledgementSteps(text, context) : []),
    ...addOns.map((addOn) => updateAddOn(addOn, t)),
    ...others.flatMap((operator) => notUpgradeableSteps(operator, context)),
    ...(hasOverrides ? [REMOVE_OVERRIDES] : []),
    ...(isUpdating ? [{ text: t('Wait for the running update to end.') }] : []),
    ...(isDeleting
      ? [
          {
            text: t(
              'Wait for the deletions to end. If they last, check the finalizers of the objects named.',
            ),
          },
        ]
      : []),
  ];
  return {
    resources: [
      ...(needsAck ? [ACKS_RESOURCE] : []),
      ...addOns.flatMap(addOnResources),
      ...operators.map((operator) => resourceOf('ClusterOperator', operator)),
    ],
    steps:
      steps.length > 0
        ? steps
        : [
            {
              text: t('Do what the message asks. It does not block patch updates.'),
              command: oc('adm', 'upgrade'),
            },
          ],
  };
}

function remedyFor(precondition: Precondition, context: Context): Remedy {
  const { t } = context;
  const { name, reason, blocks } = precondition;
  if (name === 'ClusterVersionRecommendedUpdate')
    return advice({
      text: t('Read the known risks of this update'),
      command: oc('adm', 'upgrade', '--include-not-recommended'),
    });
  if (!blocks) return advice();
  if (reason === 'InvalidDesiredVersion' || reason === 'UnknownError')
    return advice(changeRequest(t('Correct the request: it names no valid version.')));
  switch (name) {
    case 'ClusterVersionUpgradeable':
      return upgradeableRemedy(precondition, context);
    case 'ClusterVersionRollback':
      return advice(changeRequest(t('A cluster cannot go back to that version. Choose a later one')));
    case 'ClusterVersionGiantHop':
      return advice(changeRequest(t('Update one minor version at a time. Choose the next one')));
    case 'EtcdRecentBackup':
      return {
        resources: [{ kind: 'ClusterOperator', name: 'etcd' }],
        steps: [
          {
            text: isAwaitingBackup(precondition)
              ? t('Wait for the backup pod to finish')
              : t('Check the backup pod, and the disk space on the control plane nodes'),
            url: podsPath('openshift-etcd'),
            command: oc('-n', 'openshift-etcd', 'get', 'pods'),
          },
        ],
      };
    default:
      return advice({ text: t('Do what the message asks.') });
  }
}

/** Each precondition on its own, blockers first. `severity` is that of the refusal. */
export function preconditionFindings(
  preconditions: readonly Precondition[],
  severity: Severity,
  context: Context,
): Part[] {
  const { t } = context;
  return [...preconditions]
    .sort((a, b) => Number(b.blocks) - Number(a.blocks))
    .map((precondition) => {
      const { name, reason, text, blocks } = precondition;
      const blocking = clearsByItself(precondition)
        ? t('{{name}} blocks the update for now ({{reason}})', { name, reason })
        : t('{{name}} blocks the update ({{reason}})', { name, reason });
      return {
        rule: PRECONDITION_PARTS[blocks ? 'blocks' : 'warns'].id,
        severity: blocks && !clearsByItself(precondition) ? severity : 'info',
        title: blocks ? blocking : t('{{name}} only warns ({{reason}})', { name, reason }),
        detail: text,
        ...remedyFor(precondition, context),
      };
    });
}

export const blockerRemedy = (parts: readonly Part[]): Remedy => {
  const blockers = parts.filter(({ rule }) => rule === PRECONDITION_PARTS.blocks.id);
  return {
    resources: blockers.flatMap(({ resources }) => resources),
    steps: blockers.flatMap(({ steps }) => steps),
  };
};
