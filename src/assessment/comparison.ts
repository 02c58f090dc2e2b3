// What has changed since a baseline.
import type { NodeInfo } from '../cluster/objects';
import { type Resource, resourceKey } from '../cluster/resource';
import type { Snapshot } from '../cluster/snapshot';
import { compareNames, unique, uniqueBy } from '../shared/ordering';
import type { Translate } from '../shared/text';
import { MINUTE } from '../shared/time';
import type { BaselineAllowance } from '../update/finish';
import { type Baseline, COMPARED_QUERIES, healthOf, type Illness } from './baseline';
import type { ClusterIdentity } from './cluster-identity';
import { clusterText } from './wording';

export interface Comparison extends Pick<Baseline, 'savedAt' | 'version'> {
  /** It was well before, or less unwell. */
  newlyUnwell: Illness[];
  /** It is well now, or gone. */
  fixed: Illness[];
  unwellBefore: Illness[];
  /** It is unwell, and the baseline lacks its kind. */
  unknownBefore: Illness[];
  /** The kinds that could not be read in full, then or now. */
  notCompared: string[];
  software: { pool: string; before: NodeInfo | undefined; after: NodeInfo | undefined }[];
  maxUnavailable: { pool: string; before: string; after: string }[];
  allowance: BaselineAllowance;
}

/** An add-on's name ends in its version, and it may have been updated along with the cluster. */
const keyOf = (resource: Resource): string =>
  resource.kind === 'ClusterServiceVersion'
    ? resourceKey({ ...resource, name: resource.name.replace(/\.v?\d.*/, '') })
    : resourceKey(resource);

/** Each object once, in its worst state. */
const byKey = (all: readonly Illness[]): Map<string, Illness> =>
  new Map(
    uniqueBy(
      [...all].sort(
        (a, b) => Number(b.isDown) - Number(a.isDown) || compareNames(keyOf(a.resource), keyOf(b.resource)),
      ),
      ({ resource }) => keyOf(resource),
    ).map((one) => [keyOf(one.resource), one]),
  );

function isNoWorse({ isDown, reason, lacking = 0 }: Illness, earlier: Illness | undefined): boolean {
  if (!earlier) return false;
  if (isDown !== earlier.isDown) return earlier.isDown;
  return reason === earlier.reason && lacking <= (earlier.lacking ?? 0);
}

const isWorkloadKind = (wanted: string): boolean => COMPARED_QUERIES.some(({ kind }) => kind === wanted);

export function compare(before: Baseline, snapshot: Snapshot, now: number): Comparison {
  const after = healthOf(snapshot, now);
  const [then, current] = [byKey(before.unwell), byKey(after.unwell)];
  const wasSo = (one: Illness): boolean => isNoWorse(one, then.get(keyOf(one.resource)));
  const isRead = ({ resource }: Illness, { unread }: Baseline): boolean => !unread.includes(resource.kind);
  const poolIn = ({ pools }: Baseline, wanted: string): Partial<Baseline['pools'][number]> =>
    pools.find(({ name }) => name === wanted) ?? {};
  const pools = unique([...before.pools, ...after.pools].map(({ name }) => name)).sort(compareNames);
  const unwell = [...current.values()];
  const newlyUnwell = unwell.filter((one) => !wasSo(one) && isRead(one, before));
  const unwellBefore = unwell.filter(wasSo);
  return {
    savedAt: before.savedAt,
    version: before.version,
    newlyUnwell,
    fixed: [...then.values()].filter((one) => !current.has(keyOf(one.resource)) && isRead(one, after)),
    unwellBefore,
    unknownBefore: unwell.filter((one) => !wasSo(one) && !isRead(one, before)),
    notCompared: unique([...before.unread, ...after.unread]),
    software: pools.map((pool) => ({
      pool,
      before: poolIn(before, pool).software,
      after: poolIn(after, pool).software,
    })),
    maxUnavailable: pools.flatMap((pool) => {
      const [old, set] = [poolIn(before, pool).maxUnavailable, poolIn(after, pool).maxUnavailable];
      return old && set && old !== set ? { pool, before: old, after: set } : [];
    }),
    allowance: {
      excused: unwellBefore.map(({ resource }) => resource),
      added: newlyUnwell.flatMap(({ resource, isDown, since }) =>
        isDown && isWorkloadKind(resource.kind) ? { resource, since } : [],
      ),
      unread: after.unread.filter((kind) => isWorkloadKind(kind) && !before.unread.includes(kind)),
    },
  };
}

/** API servers differ a little on the time, and the tab's trails theirs. */
const CLOCK_SLACK_MS = 2 * MINUTE;

/** Why the baseline cannot be compared with this cluster at this time, if it cannot. */
export function baselineRefusal(
  { cluster: own, savedAt }: Baseline,
  cluster: ClusterIdentity,
  now: number,
  t: Translate,
): string | undefined {
  const field = own.id && cluster.id ? 'id' : 'name';
  if (own[field] !== cluster[field])
    return t('The baseline is of cluster {{other}}, and this is {{cluster}}.', {
      other: clusterText(own, t),
      cluster: clusterText(cluster, t),
    });
  return savedAt > now + CLOCK_SLACK_MS
    ? t('The baseline is newer than what it is to be compared with.')
    : undefined;
}
