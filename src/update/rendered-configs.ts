import type { MachineConfig, MachineConfigPool } from '../cluster/objects';
import type { Snapshot } from '../cluster/snapshot';
import { createdAt, isAfter, type Time } from '../shared/time';
import { type AcceptedRelease, keepsVersion } from './release';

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
