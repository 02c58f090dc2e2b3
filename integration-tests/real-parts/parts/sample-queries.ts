import { API_KINDS, DEFINITIONS } from '../../../src/cluster/kinds';
import { ANY } from '../../../src/cluster/kinds/definition';
import type { Query } from '../../../src/cluster/snapshot';

const sample = (value: string | undefined) => (value === ANY ? 'any' : value);

/** The widest queries that the plugin can send to the API server, new kinds included. No role of the chart grants those by label. */
export const SAMPLE_QUERIES = API_KINDS.flatMap((kind) =>
  (DEFINITIONS[kind].scopes ?? [{}])
    .filter(({ withLabel }) => !withLabel)
    .map(({ namespace, name }): Query => ({
      kind,
      namespace: sample(namespace),
      name: sample(name),
    })),
);
