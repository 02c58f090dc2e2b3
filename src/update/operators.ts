import { changedAt, conditionIf, conditionOf } from '../cluster/conditions';
import { failuresIn } from '../cluster/messages/failing';
import { awaitedOperators, operatorsUpdatingIn } from '../cluster/messages/progress';
import type { ClusterOperator, ClusterVersion, Condition } from '../cluster/objects';
import { MACHINE_CONFIG_OPERATOR, OPERATORS } from '../cluster/queries';
import { DEFAULT_LEVEL, homeOf, isInRelease, MACHINE_CONFIG, type OperatorHome } from '../cluster/run-levels';
import { read, readOne, type Snapshot } from '../cluster/snapshot';
import { compareNames } from '../shared/ordering';
import { ifAfter } from '../shared/time';
import { laggingOperands, type Operand } from './operands';
import { type AcceptedRelease, keepsVersion } from './release';

export type OperatorState = 'waiting' | 'updating' | 'updated';
export type OperatorHealth = 'healthy' | 'degraded' | 'unavailable' | 'unknown';

export interface OperatorStatus {
  name: string;
  operator: ClusterOperator;
  /** Undefined for an operator that the run-level table does not know. */
  home: OperatorHome | undefined;
  level: number;
  state: OperatorState;
  /** Its versions are the release's. Unlike `state` this ignores messages, which come and go, so the percent rests on it. */
  atTarget: boolean;
  laggingOperands: Operand[];
  /** Why the version operator does not wait for it: an override, or a release that keeps the version. */
  notAwaited: 'overridden' | 'same-version' | undefined;
  health: OperatorHealth;
  /** The condition that makes it unhealthy. */
  trouble: Condition | undefined;
  version: string | undefined;
}

const versionOf = (operator: ClusterOperator, name: string): string | undefined =>
  operator.status?.versions?.find((entry) => entry.name === name)?.version;

export function healthOf(operator: ClusterOperator): Pick<OperatorStatus, 'health' | 'trouble'> {
  const [available, degraded] = [conditionOf(operator, 'Available'), conditionOf(operator, 'Degraded')];
  if (available?.status === 'False') return { health: 'unavailable', trouble: available };
  if (degraded?.status === 'True') return { health: 'degraded', trouble: degraded };
  if (available?.status !== 'True') return { health: 'unknown', trouble: available };
  return degraded?.status === 'False'
    ? { health: 'healthy', trouble: undefined }
    : { health: 'unknown', trouble: degraded };
}

function isFinished(operator: ClusterOperator, release: AcceptedRelease): boolean {
  if (!release.applying) return true;
  if (keepsVersion(release) && operator.metadata.name === MACHINE_CONFIG) return false;
  return release.version !== undefined && versionOf(operator, 'operator') === release.version;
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
      const home = homeOf(operator);
      const lagging =
        release.applying && release.version ? laggingOperands(operator, release.version, version) : [];
      const atTarget = isFinished(operator, release) && lagging.length === 0;
      return {
        name,
        operator,
        home,
        level: home?.level ?? DEFAULT_LEVEL,
        state: atTarget ? 'updated' : 'waiting',
        atTarget,
        laggingOperands: lagging,
        notAwaited: whyNotAwaited(name, version, release),
        version: versionOf(operator, 'operator'),
        ...healthOf(operator),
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
  if (/^(Working towards|Unable to apply) /.test(message) && !message.includes(release.version ?? ''))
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
  const reported = versionOf(operator, 'operator-image');
  return deployed !== undefined && reported !== undefined && deployed !== reported;
}

interface UpdateContext {
  snapshot: Snapshot;
  version: ClusterVersion;
  release: AcceptedRelease;
  poolsTargeted: boolean;
}

/** An operator is `updating` once the update has reached it, whatever its own Progressing says. */
export function markUpdating(
  operators: OperatorStatus[],
  { snapshot, version, release, poolsTargeted }: UpdateContext,
): OperatorStatus[] {
  const { named, unfinished } = awaited(version, release);
  const lowest = Math.min(
    ...operators.filter((status) => isOutstanding(status) && status.home).map(({ level }) => level),
  );
  const currentLevel = Math.max(
    lowest,
    ...operators.filter(({ name, home }) => named.has(name) && home).map(({ level }) => level),
  );
  // An updated operator that has turned unhealthy holds back the next level, unless that has already begun.
  const heldBelow = operators.some(({ name, level }) => named.has(name) && level < currentLevel);
  const hasBegun = (status: OperatorStatus): boolean =>
    status.state === 'updated' ||
    status.laggingOperands.length > 0 ||
    ifAfter(changedAt(conditionIf(status.operator, 'Progressing', 'True')), release.startedAt) !==
      undefined ||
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
    ifAfter(changedAt(conditionIf(operator, 'Progressing', 'False')), release.startedAt) !== undefined;
  const isUpdating = (status: OperatorStatus): boolean =>
    (unfinished.has(status.name) && !hasVisiblyFinished(status)) ||
    (isOutstanding(status) && (status.laggingOperands.length > 0 || isReached(status)));
  return operators.map((status) => (isUpdating(status) ? { ...status, state: 'updating' } : status));
}
