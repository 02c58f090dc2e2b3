import { changedAt, conditionOf } from '../cluster/conditions';
import { nodeConfig } from '../cluster/node-config';
import type { MachineConfig, MachineConfigPool, Node } from '../cluster/objects';
import { isControlPlanePool } from '../cluster/pool-membership';
import { POOLS } from '../cluster/queries';
import { read, type Snapshot } from '../cluster/snapshot';
import { ifAfter, parseTime, type Time } from '../shared/time';
import type { AcceptedRelease } from './release';

/** Says which rendered configs belong to the accepted release. */
export interface RenderedConfigs {
  versionOf(name: string | undefined): string | undefined;
  createdAt(name: string | undefined): Time;
  /** Undefined when the config cannot be read, or cannot tell. */
  isNew(name: string | undefined): boolean | undefined;
  /** `Updated=True` cannot tell: early in an update it means "not started". */
  isTargetNew(pool: MachineConfigPool): boolean;
  /** The pool has been whole on the release, so whatever it rolls out now is a later change. */
  hasFinished(pool: MachineConfigPool): boolean;
  /** Undefined when neither the config nor a pool can be read. */
  isNodeNew(node: Node, pool: MachineConfigPool | undefined): boolean | undefined;
}

const VERSION_ANNOTATION = 'machineconfiguration.openshift.io/release-image-version';

export const targetOf = (pool: MachineConfigPool | undefined): string | undefined =>
  pool?.spec?.configuration?.name;

function configsIn(snapshot: Snapshot): Map<string | undefined, MachineConfig> {
  const answers = [...snapshot.values()].filter(({ query }) => query.kind === 'MachineConfig');
  return new Map(
    answers.flatMap(({ items }) => items.map((config) => [config.metadata.name, config] as const)),
  );
}

/** `operatorsDone` says that only machine-config is left, which is when pools get their new target. */
export function renderedConfigs(
  snapshot: Snapshot,
  release: AcceptedRelease,
  operatorsDone: boolean,
): RenderedConfigs {
  const configs = configsIn(snapshot);
  const versionOf = (name: string | undefined): string | undefined =>
    configs.get(name)?.metadata.annotations?.[VERSION_ANNOTATION];
  const createdAt = (name: string | undefined): Time =>
    parseTime(configs.get(name)?.metadata.creationTimestamp);
  const isSinceStart = (time: Time): boolean => ifAfter(time, release.startedAt) !== undefined;
  const oldImages = new Set(
    [...configs]
      .filter(([name]) => !isSinceStart(createdAt(name)))
      .map(([, config]) => config.spec?.osImageURL),
  );

  function byConfig(name: string | undefined): boolean | undefined {
    if (release.change === 'install') return true;
    const version = versionOf(name);
    if (!version || !release.version) return undefined;
    if (version !== release.version) return false;
    if (release.change === 'version' || release.change === 'nothing') return true;
    // A rebuilt release need not change any node, so once it is applied only the pools can tell.
    if (release.change === 'digest') return release.applying ? isSinceStart(createdAt(name)) : undefined;
    // A migration keeps the version; only the config's age and its OS image differ.
    const image = configs.get(name)?.spec?.osImageURL;
    return isSinceStart(createdAt(name)) && !(release.applying && image && oldImages.has(image));
  }

  const hasMoved = (pool: MachineConfigPool): boolean =>
    targetOf(pool) !== pool.status?.configuration?.name ||
    isSinceStart(changedAt(conditionOf(pool, 'Updated')));
  // A release that completed without moving the control plane's nodes has nothing for any node.
  const changesNoNode =
    release.change === 'nothing' ||
    (!release.applying && !read(snapshot, POOLS).items.filter(isControlPlanePool).some(hasMoved));

  const isTargetNew = (pool: MachineConfigPool): boolean =>
    byConfig(targetOf(pool)) ?? (changesNoNode || (operatorsDone && hasMoved(pool)));

  const wasWholeAfterUpdate = (pool: MachineConfigPool): boolean =>
    (changedAt(conditionOf(pool, 'Updated')) ?? 0) > (release.completedAt ?? Infinity);

  function byPool(node: Node, pool: MachineConfigPool): boolean {
    const { current, readyChangedAt } = nodeConfig(node);
    if (!current || !isTargetNew(pool)) return false;
    if (current === targetOf(pool) || release.change === 'nothing') return true;
    if (wasWholeAfterUpdate(pool)) return true;
    // Neither the pool's old config nor its newest: one that the node rebooted into during this update.
    return current !== pool.status?.configuration?.name && isSinceStart(readyChangedAt);
  }

  return {
    versionOf,
    createdAt,
    isNew: byConfig,
    isTargetNew,
    hasFinished: (pool) => byConfig(pool.status?.configuration?.name) ?? wasWholeAfterUpdate(pool),
    isNodeNew: (node, pool) => byConfig(nodeConfig(node).current) ?? (pool && byPool(node, pool)),
  };
}
