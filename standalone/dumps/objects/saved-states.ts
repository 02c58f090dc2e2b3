import * as v from 'valibot';
import { fields, labelSelector, number, text, textMap, texts } from '../../../src/cluster/kinds/fields';
import { type Outage, type Query, queryKey, type SourceState } from '../../../src/cluster/snapshot';
import { targetIn } from '../../../src/cluster/versions';
import { FileFault } from '../file-fault';
import { isRaw } from './raw';
import { timeOf } from './timestamps';
import { wellFormed } from './well-formed';

const FORMAT_VERSION = 1;

const STATES: readonly SourceState[] = ['loading', 'ready', 'partial', 'forbidden', 'absent', 'failed'];

const QUERY = fields({
  kind: text,
  version: text,
  namespace: text,
  name: text,
  labels: labelSelector,
  fields: textMap,
});

const HEADER = fields({
  target: text,
  origin: fields({ clockWarnings: texts, outage: v.nullable(v.object({ cause: text, ageMs: number })) }),
});

/** What a snapshot from the tab says besides its objects. */
export interface SavedStates {
  capturedAt: number;
  /** The target version of the pre-flight check. */
  target: string | undefined;
  outage: Outage | undefined;
  clockWarnings: string[];
  /** By `queryKey`. */
  states: ReadonlyMap<string, SourceState>;
}

const damaged = (): FileFault =>
  new FileFault('is a snapshot with a damaged updateStatus; download it again');

const refuse = (): never => {
  throw damaged();
};

function savedSource(source: unknown): [string, SourceState] {
  if (!isRaw(source) || !isRaw(source.query)) throw damaged();
  const state = STATES.find((each) => each === source.state);
  const query = wellFormed(QUERY, source.query, refuse) as Query;
  return [queryKey(query), state ?? refuse()];
}

export function savedStates(header: unknown): SavedStates {
  if (!isRaw(header) || typeof header.formatVersion === 'object') throw damaged();
  const version = Number(header.formatVersion);
  if (version > FORMAT_VERSION)
    throw new FileFault(
      `is a snapshot of format ${version}, and this release reads up to ${FORMAT_VERSION}; open it with a newer update-status`,
    );
  const capturedAt = timeOf(header.capturedAt);
  if (version !== FORMAT_VERSION || !capturedAt || !Array.isArray(header.sources)) throw damaged();
  const { target = '', origin: { outage, clockWarnings = [] } = {} } = wellFormed(HEADER, header, refuse);
  return {
    capturedAt,
    target: targetIn(target),
    outage: outage
      ? { cause: outage.cause === 'unreachable' ? outage.cause : 'stale', ageMs: outage.ageMs }
      : undefined,
    clockWarnings,
    states: new Map(header.sources.map(savedSource)),
  };
}

/** The query itself, followed by each wider query whose result includes its result. */
function sameOrWider(query: Query): Query[] {
  const parts = ['namespace', 'name', 'labels', 'fields'] as const;
  return parts.reduce<Query[]>(
    (queries, part) =>
      query[part] ? [...queries, ...queries.map((each) => ({ ...each, [part]: undefined }))] : queries,
    [query],
  );
}

/**
 * The state that the newest snapshot saved for this query, or for a wider one. Wider ones count because the
 * release that saved the snapshot may have made different queries.
 */
export function savedState(query: Query, snapshots: readonly SavedStates[]): SourceState | undefined {
  for (const { states } of [...snapshots].sort((a, b) => b.capturedAt - a.capturedAt)) {
    const [own, ...wider] = sameOrWider(query).map((each) => states.get(queryKey(each)));
    const state = own ?? (wider.includes('ready') ? 'ready' : wider.find(Boolean));
    if (state) return state;
  }
  return undefined;
}
