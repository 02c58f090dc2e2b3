import type { ClusterObject } from '../cluster/objects';

export type Failure = 'forbidden' | 'absent' | 'failed';

/** The result of one of the console's hooks or of a request. After a failure, `items` are the last ones received. */
export interface FetchResult {
  items: readonly ClusterObject[];
  /** True from the first page of a list on. */
  loaded: boolean;
  failure: Failure | null;
  /** The reply itself says that it lacks something. */
  isPartial?: boolean;
}

export const NOTHING_YET: FetchResult = { items: [], loaded: false, failure: null };

export function failureOf(error: unknown): Failure | null {
  if (!error) return null;
  const { code, name, message } = error as { code?: number; name?: string; message?: string };
  if (code === 403) return 'forbidden';
  // A minified console may rename the error's class.
  const hasNoModel = name === 'NoModelError' || message === 'Model does not exist';
  return code === 404 || hasNoModel ? 'absent' : 'failed';
}

const isClusterObject = (data: unknown): data is ClusterObject =>
  typeof data === 'object' && data !== null && 'metadata' in data;

/** The objects in a watch hook's data, which for a named object starts as `{}` and may be null. */
export const hookItems = (data: unknown): readonly ClusterObject[] =>
  Array.isArray(data) ? (data as ClusterObject[]) : [data].filter(isClusterObject);
