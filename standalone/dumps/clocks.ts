// Each node writes times by its own clock, so one wrong clock must not set the time of a whole dump.
import type { ClusterVersion, Pod } from '../../src/cluster/objects';
import { groupBy } from '../../src/shared/ordering';
import { isoTime } from '../../src/shared/time';
import type { Copy } from './objects/copies';
import { timeOf } from './objects/timestamps';

export interface Clocks {
  /** The latest time that more than one clock has reached, or zero. */
  agreed: number;
  isTrusted: (copy: Copy) => boolean;
  warnings: string[];
}

/** A kubelet reports every five minutes, and saving a dump takes a few more. */
const TOLERANCE_MS = 15 * 60_000;
const DAY_MS = 24 * 60 * 60_000;
const MOST_NAMED = 3;

/** The node whose clock wrote this object's timestamps, if any. */
function nodeOf({ kind, object }: Copy): string | undefined {
  if (kind === 'Pod') return (object as Pod).spec?.nodeName;
  return kind === 'Node' || kind === 'MachineConfigNode' ? object.metadata.name : undefined;
}

const titleOf = ({ kind, object: { metadata } }: Copy): string =>
  `${kind} ${metadata.namespace ? `${metadata.namespace}/` : ''}${metadata.name}`;

const newestFirst = (copies: readonly Copy[]): Copy[] =>
  [...copies].sort((a, b) => b.newestTime - a.newestTime);

/** Returns the newest copy, and the newest time that a different node or controller wrote. */
function newestTwo(copies: readonly Copy[]): [Copy | undefined, number] {
  const writerOf = (copy: Copy): string => nodeOf(copy) ?? titleOf(copy);
  const sorted = newestFirst(copies);
  const [first] = sorted;
  return [first, sorted.find((copy) => first && writerOf(copy) !== writerOf(first))?.newestTime ?? 0];
}

function heartbeatsOf(copies: readonly Copy[]): Map<string, number> {
  const ready = copies.filter(({ heartbeat }) => heartbeat !== undefined);
  const byNode = groupBy(ready, ({ object }) => object.metadata.name);
  return new Map(
    [...byNode].map(([node, same]) => [node, Math.max(...same.map(({ heartbeat = 0 }) => heartbeat))]),
  );
}

function nodesWarning(nodes: [string, number][], direction: string, agreed: number): string[] {
  if (nodes.length === 0) return [];
  const named = nodes.slice(0, MOST_NAMED).map(([node, time]) => `${node} (${isoTime(time)})`);
  const others = nodes.length > MOST_NAMED ? [`${nodes.length - MOST_NAMED} more`] : [];
  const list = new Intl.ListFormat('en').format([...named, ...others]);
  return [
    `Clocks disagree: the heartbeat of ${nodes.length > 1 ? 'nodes' : 'node'} ${list} is ${direction} the rest of the dump (${isoTime(agreed)}), and does not set its time. Check time synchronization there.`,
  ];
}

/**
 * Detects files from different dumps. Operators change when a node joins, so in one dump the nodes cannot all
 * be a day newer than the Operators' last change.
 */
function mixedDumps(copies: readonly Copy[]): Clocks | undefined {
  const [newest, agreed] = newestTwo(
    copies.filter(({ kind }) => kind === 'ClusterVersion' || kind === 'ClusterOperator'),
  );
  const created = copies
    .filter(({ kind }) => kind === 'Node')
    .map(({ object }) => timeOf(object.metadata.creationTimestamp));
  if (!newest || !agreed || created.length === 0 || created.some((time) => time < newest.newestTime + DAY_MS))
    return undefined;
  const warning = `Clocks disagree: every node was created long after the cluster Operators last changed (${isoTime(newest.newestTime)}). The files may be from different dumps.`;
  return { agreed, isTrusted: () => true, warnings: [warning] };
}

function clocksOfOneDump(copies: readonly Copy[]): Clocks {
  const heartbeats = [...heartbeatsOf(copies)];
  const times = heartbeats.map(([, time]) => time).sort((a, b) => a - b);
  const usualHeartbeat = times[Math.floor((times.length - 1) / 2)] ?? 0;
  // A kubelet's events do not say which node wrote them.
  const [, byControlPlane] = newestTwo(copies.filter((copy) => !nodeOf(copy) && copy.kind !== 'Event'));
  const updateStarts = copies
    .filter(({ kind }) => kind === 'ClusterVersion')
    .map(({ object }) => timeOf((object as ClusterVersion).status?.history?.[0]?.startedTime));
  const agreed = Math.max(usualHeartbeat, byControlPlane, ...updateStarts);
  // Without heartbeats there is nothing to check a late timestamp against, so all are trusted.
  if (!times.at(-1) || !agreed) return { agreed, isTrusted: () => true, warnings: [] };

  const latest = agreed + TOLERANCE_MS;
  const ahead = heartbeats.filter(([, time]) => time > latest);
  const behind = heartbeats.filter(([, time]) => time > 0 && time < usualHeartbeat - TOLERANCE_MS);
  // One late timestamp is suspect. Several, while no node's clock is ahead, mean that a file was saved later.
  const [newest, secondNewest] = newestTwo(copies);
  const isLone =
    newest && ahead.length === 0 && newest.newestTime > Math.max(latest, secondNewest + TOLERANCE_MS);
  const limit = isLone ? Math.max(latest, secondNewest) : latest;
  const aheadNodes = new Set<string | undefined>(ahead.map(([node]) => node));
  return {
    agreed,
    isTrusted: (copy) =>
      !aheadNodes.has(nodeOf(copy)) && (copy.newestTime <= limit || (!isLone && ahead.length === 0)),
    warnings: [
      ...nodesWarning(ahead, 'ahead of', agreed),
      ...nodesWarning(behind, 'behind', agreed),
      ...(isLone
        ? [
            `Clocks disagree: ${titleOf(newest)} records ${isoTime(newest.newestTime)}, which is ahead of the rest of the dump (${isoTime(agreed)}), and does not set its time.`,
          ]
        : []),
    ],
  };
}

export const compareClocks = (copies: readonly Copy[]): Clocks =>
  mixedDumps(copies) ?? clocksOfOneDump(copies);
