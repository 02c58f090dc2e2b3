import { changedAt, changedTo, conditionIf, conditionOf } from '../cluster/conditions';
import { failuresIn } from '../cluster/messages/failing';
import { awaitedOperators, operatorsUpdatingIn } from '../cluster/messages/operators';
import { says } from '../cluster/messages/phrases';
import type { ClusterOperator, ClusterVersion, Condition } from '../cluster/objects';
import { MACHINE_CONFIG_OPERATOR, OPERATORS } from '../cluster/queries';
import {
  DEFAULT_LEVEL,
  deploymentOf,
  isInRelease,
  MACHINE_CONFIG,
  RELEASE_OPERATORS,
} from '../cluster/run-levels';
import { read, readOne, type Snapshot } from '../cluster/snapshot';
import { minorsBetween } from '../cluster/versions';
import { compareNames } from '../shared/ordering';
import { isAfter } from '../shared/time';
import { type AcceptedRelease, keepsVersion } from './release';
import type { Operand, OperatorHealth, OperatorStatus, Update } from './update';

const reportedVersion = (operator: ClusterOperator, name: string): string | undefined =>
  operator.status?.versions?.find((entry) => entry.name === name)?.version;

export function operatorHealth(operator: ClusterOperator): [health: OperatorHealth, shownBy?: Condition] {
  const available = conditionOf(operator, 'Available');
  const degraded = conditionOf(operator, 'Degraded');
  if (available?.status === 'False') return ['unavailable', available];
  if (degraded?.status === 'True') return ['degraded', degraded];
  if (available?.status !== 'True') return ['unknown', available];
  return degraded?.status === 'False' ? ['healthy'] : ['unknown', degraded];
}

/** These carry the release's version, and the version operator waits for them. */
const AWAITED_OPERANDS = new Set(['etcd', 'openshift-apiserver', 'csi-snapshot-controller', 'raw-internal']);

const OTHER_OPERANDS = new Set([
  'operator',
  'oauth-apiserver',
  'feature-gates',
  'ocp-tuned',
  'openshift-tuned',
]);

/** The operands that still report an earlier release, though their operator reports the target. */
function laggingOperands(operator: ClusterOperator, target: string, version: ClusterVersion): Operand[] {
  if (reportedVersion(operator, 'operator') !== target) return [];
  return (operator.status?.versions ?? []).filter(({ name, version: reported }) => {
    const release = reported.replace(/_openshift$/, '');
    if (release === target || release === '' || OTHER_OPERANDS.has(name)) return false;
    if (name === 'oauth-openshift') return (minorsBetween('4.19', target) ?? 0) <= 0;
    // Any other entry may be a version of something else, unless this cluster once ran that release.
    return (
      AWAITED_OPERANDS.has(name) || (version.status?.history ?? []).some((entry) => entry.version === release)
    );
  });
}

function isFinished(operator: ClusterOperator, release: AcceptedRelease): boolean {
  if (!release.applying) return true;
  if (keepsVersion(release) && operator.metadata.name === MACHINE_CONFIG) return false;
  return release.version !== undefined && reportedVersion(operator, 'operator') === release.version;
}

function whyNotAwaited(
  name: string,
  version: ClusterVersion,
  release: AcceptedRelease,
): OperatorStatus['notAwaited'] {
  const isOverridden = version.spec?.overrides?.some(
    (override) => override.unmanaged && override.kind === 'ClusterOperator' && override.name === name,
  );
  if (isOverridden) return 'overridden';
  return release.applying && keepsVersion(release) && name !== MACHINE_CONFIG ? 'same-version' : undefined;
}

/** The update cannot end before this operator reports the release. */
export const isOutstanding = ({ atTarget, notAwaited }: OperatorStatus): boolean =>
  !atTarget && notAwaited !== 'overridden';

/** The release's operators in run-level order, each either `updated` or, until `markUpdating`, `waiting`. */
export function releaseOperators(
  snapshot: Snapshot,
  version: ClusterVersion,
  release: AcceptedRelease,
): OperatorStatus[] {
  return read(snapshot, OPERATORS)
    .items.filter(isInRelease)
    .map((operator): OperatorStatus => {
      const { name } = operator.metadata;
      const lagging =
        release.applying && release.version ? laggingOperands(operator, release.version, version) : [];
      const [health, unhealthyCondition] = operatorHealth(operator);
      const atTarget = isFinished(operator, release) && lagging.length === 0;
      return {
        name,
        operator,
        deploymentRef: deploymentOf(operator),
        level: RELEASE_OPERATORS.get(name)?.level ?? DEFAULT_LEVEL,
        state: atTarget ? 'updated' : 'waiting',
        atTarget,
        laggingOperands: lagging,
        notAwaited: whyNotAwaited(name, version, release),
        version: reportedVersion(operator, 'operator'),
        health,
        unhealthyCondition,
        unhealthySince: changedAt(unhealthyCondition),
      };
    })
    .sort((a, b) => a.level - b.level || compareNames(a.name, b.name));
}

/** The operators that the version operator says it is waiting for, and those of them whose versions it awaits. */
export function awaited(
  version: ClusterVersion,
  release: AcceptedRelease,
): Record<'named' | 'unfinished', Set<string>> {
  const message = conditionOf(version, 'Progressing')?.message ?? '';
  // For a moment after a new target, the conditions still describe the old one.
  if (says(message, 'names-its-target') && !message.includes(release.version ?? ''))
    return { named: new Set(), unfinished: new Set() };
  const failing = conditionOf(version, 'Failing');
  const failed = failuresIn(failing).flatMap((failure) => ('operators' in failure ? failure.operators : []));
  return {
    named: new Set([...awaitedOperators(message), ...awaitedOperators(failing?.message), ...failed]),
    unfinished: new Set(operatorsUpdatingIn(message)),
  };
}

function hasNewImage({ operator }: OperatorStatus, snapshot: Snapshot): boolean {
  const containers = readOne(snapshot, MACHINE_CONFIG_OPERATOR)?.spec?.template?.spec?.containers;
  const deployed = containers?.find(({ name }) => name === 'machine-config-operator')?.image;
  const reported = reportedVersion(operator, 'operator-image');
  return deployed !== undefined && reported !== undefined && deployed !== reported;
}

/** An operator is `updating` once the update has reached it, whatever its own Progressing says. */
export function markUpdating(update: Update, snapshot: Snapshot, poolsTargeted: boolean): OperatorStatus[] {
  const { operators, version, release } = update;
  const { named, unfinished } = awaited(version, release);
  const lowest = Math.min(
    ...operators.filter((status) => isOutstanding(status) && status.deploymentRef).map(({ level }) => level),
  );
  const currentLevel = Math.max(
    lowest,
    ...operators
      .filter(({ name, deploymentRef }) => named.has(name) && deploymentRef)
      .map(({ level }) => level),
  );
  // An updated operator that has turned unhealthy holds back the next level, unless that has already begun.
  const heldBelow = operators.some(({ name, level }) => named.has(name) && level < currentLevel);
  const hasBegun = (status: OperatorStatus): boolean =>
    status.state === 'updated' ||
    status.laggingOperands.length > 0 ||
    isAfter(changedTo(status.operator, 'Progressing', 'True'), release.startedAt) ||
    (status.name === MACHINE_CONFIG && (poolsTargeted || hasNewImage(status, snapshot)));
  const needsProof = heldBelow || keepsVersion(release);
  const currentLevelBegun =
    !needsProof || operators.some((status) => status.level === currentLevel && hasBegun(status));

  const isReached = ({ name, level }: OperatorStatus): boolean =>
    release.change === 'install' ||
    named.has(name) ||
    level < currentLevel ||
    (level === currentLevel && currentLevelBegun);
  // The message trails an operator that has just finished by some seconds.
  const hasVisiblyFinished = ({ operator }: OperatorStatus): boolean =>
    (operator.status?.versions ?? []).every((entry) => entry.version === release.version) &&
    isAfter(changedTo(operator, 'Progressing', 'False'), release.startedAt);
  const isUpdating = (status: OperatorStatus): boolean =>
    (unfinished.has(status.name) && !hasVisiblyFinished(status)) ||
    (isOutstanding(status) && (status.laggingOperands.length > 0 || isReached(status)));
  return operators.map((status) => (isUpdating(status) ? { ...status, state: 'updating' } : status));
}

/** Why it is unhealthy, or else what it is working on. */
export const ownMessage = ({ unhealthyCondition, operator }: OperatorStatus): string | undefined =>
  (unhealthyCondition ?? conditionIf(operator, 'Progressing', 'True'))?.message;
