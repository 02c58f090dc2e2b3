import { changedAt, conditionIf, conditionOf } from '../../cluster/conditions';
import type { ClusterVersion, Condition, MachineConfigPool } from '../../cluster/objects';
import type { Translate } from '../../shared/text';
import { MINUTE } from '../../shared/time';
import { acceptedRelease, pendingRequest } from '../../update/release';

export interface Health {
  /** The console's names. */
  state: 'OK' | 'PROGRESS' | 'UPDATING' | 'WARNING' | 'UNKNOWN';
  message: string;
}

/** Even in a healthy update, the release is refused during the etcd backup and operators fail during reboots. */
const GRACE_MS = 10 * MINUTE;

const hasLasted = (condition: Condition | undefined, now: number): boolean =>
  condition !== undefined && now - (changedAt(condition) ?? now) >= GRACE_MS;

const total = (pools: readonly MachineConfigPool[], count: 'machineCount' | 'updatedMachineCount'): number =>
  pools.reduce((sum, { status }) => sum + (status?.[count] ?? 0), 0);

const isUnfinished = (pool: MachineConfigPool): boolean =>
  total([pool], 'updatedMachineCount') < total([pool], 'machineCount') ||
  pool.spec?.configuration?.name !== pool.status?.configuration?.name;

function releaseHealth(version: ClusterVersion, now: number, t: Translate): Health | undefined {
  const release = acceptedRelease(version);
  const request = pendingRequest(version, release);
  if (request) {
    return hasLasted(request.refusal?.condition, now)
      ? { state: 'WARNING', message: t('The requested release was not accepted') }
      : { state: 'PROGRESS', message: t('An update is requested') };
  }
  if (!release.applying) return undefined;
  const failing = conditionOf(version, 'Failing');
  if (failing?.status === 'Unknown')
    return { state: 'WARNING', message: t('The cluster reports a slow update') };
  if (failing?.status === 'True' && hasLasted(failing, now))
    return { state: 'WARNING', message: t('The cluster reports a failing update') };
  return release.change === 'install'
    ? { state: 'UPDATING', message: t('The installation is not complete') }
    : { state: 'UPDATING', message: t('The control plane is updating') };
}

function poolsHealth(pools: readonly MachineConfigPool[], now: number, t: Translate): Health | undefined {
  const unfinished = pools.filter((pool) => total([pool], 'machineCount') > 0 && isUnfinished(pool));
  if (unfinished.length === 0) return undefined;
  const degraded = unfinished.find((pool) => hasLasted(conditionIf(pool, 'Degraded', 'True'), now));
  if (degraded)
    return {
      state: 'WARNING',
      message: t('MachineConfigPool {{name}} is degraded', { name: degraded.metadata.name }),
    };
  if (unfinished.every(({ spec }) => spec?.paused))
    return { state: 'PROGRESS', message: t('Nodes are waiting in paused MachineConfigPools') };
  const counts = { updated: total(pools, 'updatedMachineCount'), total: total(pools, 'machineCount') };
  return { state: 'UPDATING', message: t('Nodes updated: {{updated}} of {{total}}', counts) };
}

/**
 * What ClusterVersion and the pools say of themselves. It gives no percent and never says "progressing" or
 * "stuck", which take the evidence that only the tab reads. `pools` is undefined where they cannot be read.
 */
export function updateHealth(
  version: ClusterVersion,
  pools: readonly MachineConfigPool[] | undefined,
  now: number,
  t: Translate,
): Health {
  if (!version.status?.history?.length)
    return { state: 'UNKNOWN', message: t('The state of the update is unknown') };
  const found = [releaseHealth(version, now, t), poolsHealth(pools ?? [], now, t)];
  const health = found.find((each) => each?.state === 'WARNING') ?? found.find(Boolean);
  if (health) return health;
  // On a hosted cluster there are no pools, and nodes roll without them.
  if (pools?.length) return { state: 'OK', message: t('No update is in progress') };
  return { state: pools ? 'OK' : 'UNKNOWN', message: t('The control plane is not updating') };
}
