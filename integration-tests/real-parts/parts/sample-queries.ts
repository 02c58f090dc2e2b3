import * as queries from '../../../src/cluster/queries';
import type { Query } from '../../../src/cluster/snapshot';

function sample(value: Query | ((name: string) => Query)) {
  if (value === queries.deployment) return queries.deployment('any', 'any');
  return typeof value === 'function' ? value('any') : value;
}

/** One of every query that the plugin can send to the API server, new ones included. */
export const SAMPLE_QUERIES = Object.values(queries)
  .filter((value) => typeof value !== 'string')
  .map(sample)
  .filter(({ kind }) => kind !== 'Alert');
