import { type Query, queryKey } from '../../../src/cluster/query';
import type { SourceState } from '../../../src/cluster/snapshot';
import { FileFault } from '../file-fault';
import { isRaw } from './raw';
import { timeOf } from './timestamps';
import { wellFormed } from './well-formed';

const FORMAT_VERSION = 1;

const STATES: readonly SourceState[] = ['loading', 'ready', 'partial', 'forbidden', 'absent', 'failed'];

/** What a snapshot from the tab says besides its objects. */
export interface SavedStates {
  capturedAt: number;
  /** By `queryKey`. */
  states: ReadonlyMap<string, SourceState>;
}

const damaged = (): FileFault =>
  new FileFault('is a snapshot with a damaged updateStatus; download it again');

function savedState(source: unknown): [string, SourceState] {
  if (!isRaw(source) || !isRaw(source.query)) throw damaged();
  const state = STATES.find((known) => known === source.state);
  const { labels, fields, ...names } = source.query;
  const refuse = (): never => {
    throw damaged();
  };
  // Under these names a label selector and a field selector get the types that they have in a query.
  const { selector, data } = wellFormed({ selector: labels, data: fields }, refuse);
  const query = { ...wellFormed(names, refuse), labels: selector, fields: data } as Query;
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
  return { capturedAt, states: new Map(header.sources.map(savedState)) };
}
