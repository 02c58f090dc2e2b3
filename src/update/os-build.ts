import { changedAt, conditionIf, conditionOf } from '../cluster/conditions';
import type { Condition, MachineConfigPool, MachineOSBuild, MachineOSConfig } from '../cluster/objects';
import { OS_BUILDS, OS_CONFIGS } from '../cluster/queries';
import { read, type Snapshot } from '../cluster/snapshot';
import { sortedByName } from '../shared/ordering';
import { createdAt, parseTime, type Time } from '../shared/time';
import { isRollingOut, targetConfig } from './rendered-configs';

/** With on-cluster layering, no node of a pool moves until its OS image is built. */
export interface OsBuild {
  state: 'waiting' | 'building' | 'built' | 'failed';
  build?: MachineOSBuild;
  condition: Condition | undefined;
  since: Time;
}

export const osConfigFor = (pool: MachineConfigPool, snapshot: Snapshot): MachineOSConfig | undefined =>
  read(snapshot, OS_CONFIGS).items.find(({ spec }) => spec?.machineConfigPool?.name === pool.metadata.name);

function fromBuild(build: MachineOSBuild): OsBuild {
  const failure = conditionIf(build, 'Failed', 'True') ?? conditionIf(build, 'Interrupted', 'True');
  if (failure) return { state: 'failed', build, condition: failure, since: changedAt(failure) };
  const success = conditionIf(build, 'Succeeded', 'True');
  const endedAt = parseTime(build.status?.buildEnd) ?? changedAt(success);
  if (success) return { state: 'built', build, condition: success, since: endedAt };
  const since = parseTime(build.status?.buildStart ?? build.metadata.creationTimestamp);
  return { state: 'building', build, condition: conditionIf(build, 'Building', 'True'), since };
}

/** The build for the pool's target, from the builds where they can be read and else from the pool's conditions. */
export function osBuild(pool: MachineConfigPool, snapshot: Snapshot): OsBuild | undefined {
  const osConfig = osConfigFor(pool, snapshot);
  const [newest] = sortedByName(read(snapshot, OS_BUILDS).items)
    .filter(
      ({ spec }) =>
        osConfig &&
        spec?.machineOSConfig?.name === osConfig.metadata.name &&
        spec.machineConfig?.name === targetConfig(pool),
    )
    .sort((a, b) => (createdAt(b) ?? 0) - (createdAt(a) ?? 0));
  if (newest) return fromBuild(newest);

  const updating = conditionOf(pool, 'Updating');
  const message = updating?.message ?? '';
  const failure =
    conditionIf(pool, 'ImageBuildDegraded', 'True') ??
    (message.includes('image build failure') ? updating : undefined);
  if (failure) return { state: 'failed', condition: failure, since: changedAt(failure) };
  const state = message.includes('build to complete') ? 'building' : 'waiting';
  const isDue = osConfig && read(snapshot, OS_BUILDS).state === 'ready' && isRollingOut(pool);
  return isDue || message.includes('OS image build')
    ? { state, condition: updating, since: changedAt(updating) }
    : undefined;
}
