import { changedAt, conditionIf, conditionOf } from '../cluster/conditions';
import { says } from '../cluster/messages/phrases';
import type { MachineConfig, MachineConfigPool, MachineOSBuild, MachineOSConfig } from '../cluster/objects';
import { OS_BUILDS, OS_CONFIGS } from '../cluster/queries';
import { read, type Snapshot } from '../cluster/snapshot';
import { sortedByName } from '../shared/ordering';
import { createdAt, isAfter, parseTime, type Time } from '../shared/time';
import { type AcceptedRelease, keepsVersion } from './release';
import type { OsBuild } from './update';

export interface RenderedConfig {
  version: string | undefined;
  createdAt: Time;
  /** Whether it belongs to the accepted release. Undefined when the config cannot tell. */
  isNew: boolean | undefined;
}

/** The rendered MachineConfigs that could be read, by name. */
export type RenderedConfigs = Partial<Record<string, RenderedConfig>>;

const VERSION_ANNOTATION = 'machineconfiguration.openshift.io/release-image-version';

export const targetConfig = (pool: MachineConfigPool | undefined): string | undefined =>
  pool?.spec?.configuration?.name;

/** A pool reports its target as its own config only once every node has it, is Ready and is schedulable. */
export const isRollingOut = (pool: MachineConfigPool): boolean =>
  targetConfig(pool) !== pool.status?.configuration?.name;

export function renderedConfigs(snapshot: Snapshot, release: AcceptedRelease): RenderedConfigs {
  const configs: MachineConfig[] = [...snapshot.values()].flatMap(({ query, items }) =>
    query.kind === 'MachineConfig' ? items : [],
  );
  const isSinceStart = (config: MachineConfig): boolean => isAfter(createdAt(config), release.startedAt);
  const oldImages = configs.filter((config) => !isSinceStart(config)).map(({ spec }) => spec?.osImageURL);

  function isNew(config: MachineConfig, version: string | undefined): boolean | undefined {
    if (!version || !release.version) return undefined;
    if (version !== release.version) return false;
    if (!keepsVersion(release)) return true;
    // A rebuilt release need not change any node, so once it is applied only the pools can tell.
    if (release.change === 'digest') return release.applying ? isSinceStart(config) : undefined;
    // A migration keeps the version; only the config's age and its OS image differ.
    const image = config.spec?.osImageURL;
    return isSinceStart(config) && !(release.applying && image && oldImages.includes(image));
  }

  return Object.fromEntries(
    configs.map((config) => {
      const version = config.metadata.annotations?.[VERSION_ANNOTATION];
      return [config.metadata.name, { version, createdAt: createdAt(config), isNew: isNew(config, version) }];
    }),
  );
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
    conditionIf(pool, 'ImageBuildDegraded', 'True') ?? (says(message, 'build-failed') ? updating : undefined);
  if (failure) return { state: 'failed', condition: failure, since: changedAt(failure) };
  const state = says(message, 'build-running') ? 'building' : 'waiting';
  const isDue = osConfig && read(snapshot, OS_BUILDS).state === 'ready' && isRollingOut(pool);
  return isDue || says(message, 'about-os-build')
    ? { state, condition: updating, since: changedAt(updating) }
    : undefined;
}
