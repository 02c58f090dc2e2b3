import { unique } from '../../shared/ordering';
import { conditionIf } from '../conditions';
import type { ClusterVersion, Condition, Release } from '../objects';

export type ReleaseStep = 'retrieval' | 'signature' | 'loading' | 'preconditions';

export interface Precondition {
  name: string;
  reason: string;
  text: string;
  /** Warnings are worded exactly like blockers; only the name and the reason tell them apart. */
  blocks: boolean;
}

export interface Refusal {
  step: ReleaseStep;
  condition: Condition;
  preconditions: Precondition[];
}

const MAX_PRECONDITIONS = 20;

const onlyWarns = (name: string, reason: string, text: string): boolean =>
  name === 'ClusterVersionRecommendedUpdate' ||
  reason === 'InvalidCurrentVersion' ||
  reason.endsWith('VersionClusterUpdateInProgress') ||
  (text.startsWith('Retarget from') && text.includes('is not blocked'));

/** A precondition's text may hold bullets of its own, so the split is on the word. */
export function preconditionsIn(message: string): Precondition[] {
  return message
    .split('Precondition "', MAX_PRECONDITIONS + 1)
    .slice(1)
    .flatMap((part) => {
      const [head, name, reason = ''] =
        /^([^"]{1,200})" failed(?: because of "([^"]{0,500})")?:? ?/.exec(part) ?? [];
      if (!head || !name) return [];
      const text = part.slice(head.length, part.endsWith('\n* ') ? -3 : undefined).trim();
      return [{ name, reason, text, blocks: !onlyWarns(name, reason, text) }];
    });
}

/** Each of the reasons behind MultipleReasons, where the text lists them. */
const reasonsOf = ({ reason, text }: Precondition): string[] =>
  /for multiple reasons: ([\w,:]{1,1000})/.exec(text)?.[1]?.split(',') ?? [reason];

const BACKUP_UNDER_WAY = new Set(['ControllerStarted', 'UpgradeBackupInProgress', 'EtcdRecentBackupNotSet']);
const PASSING_REASON =
  /^(ResourceDelet(es|ion)InProgress|PoolUpdating|UpdateInProgress|ClusterVersionUpdating)$/;

export const isAwaitingBackup = ({ name, reason }: Precondition): boolean =>
  name === 'EtcdRecentBackup' && BACKUP_UNDER_WAY.has(reason);

export const clearsByItself = (precondition: Precondition): boolean =>
  isAwaitingBackup(precondition) || reasonsOf(precondition).every((reason) => PASSING_REASON.test(reason));

export const failureIn = ({ condition: { message = '' } }: Refusal): string =>
  message.slice(message.includes('failure=') ? message.indexOf('failure=') + 8 : 0);

/** The release that a ReleaseAccepted message is about. */
export function releaseIn(message = ''): Release {
  const field = (key: string): string | undefined => new RegExp(`${key}="([^"]{1,500})"`).exec(message)?.[1];
  return { version: field('version'), image: field('image'), architecture: field('architecture') };
}

const refusal = (step: ReleaseStep, condition: Condition): Refusal => ({
  step,
  condition,
  preconditions: step === 'preconditions' ? preconditionsIn(condition.message ?? '') : [],
});

/** From 4.10, a refusal is ReleaseAccepted=False. */
export function releaseAcceptedRefusal(version: ClusterVersion): Refusal | undefined {
  const condition = conditionIf(version, 'ReleaseAccepted', 'False');
  if (!condition) return undefined;
  if (condition.reason === 'PreconditionChecks') return refusal('preconditions', condition);
  if (condition.reason !== 'RetrievePayload') return refusal('loading', condition);
  return refusal(condition.message?.includes('cannot be verified') ? 'signature' : 'retrieval', condition);
}

const FAILING_STEPS = new Map<string | undefined, ReleaseStep>([
  ['UpgradePreconditionCheckFailed', 'preconditions'],
  ['ImageVerificationFailed', 'signature'],
  ['UpdatePayloadRetrievalFailed', 'retrieval'],
]);

/** Up to 4.9, a refusal is Failing=True, and the refused release is already in the history. */
export function failingRefusal(version: ClusterVersion): Refusal | undefined {
  const condition = conditionIf(version, 'Failing', 'True');
  const step = FAILING_STEPS.get(condition?.reason);
  return condition && step && refusal(step, condition);
}

export const gatesIn = (message: string): string[] =>
  unique(message.match(/\back-\d{1,2}\.\d{1,3}-[\w.-]{0,200}\w/g) ?? []);

type UpgradeableCause = 'isVague' | 'needsAck' | 'hasOverrides' | 'isDeleting' | 'isUpdating';

/** The precondition ClusterVersionUpgradeable copies Upgradeable=False, which may have several causes at once. */
export function upgradeableCausesIn({ reason, text }: Precondition): Record<UpgradeableCause, boolean> {
  const says = (pattern: RegExp): boolean => pattern.test(`${reason} ${text}`);
  return {
    isVague: says(/^(MultipleReasons|RiskNameNotCompatible)/),
    needsAck: says(/AdminAck|AdminGates/),
    hasOverrides: says(/ClusterVersionOverrides|cluster version overrides/),
    isDeleting: says(/ResourceDelet|resource deletions/),
    isUpdating: says(/UpdateInProgress|ClusterVersionUpdating|already in progress/),
  };
}
