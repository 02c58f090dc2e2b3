import * as queries from '../../src/cluster/queries';
import { type Query, queryKey } from '../../src/cluster/query';

const FIXED = Object.values(queries).filter((value) => typeof value === 'object');

/** Every query that the plugin could make out of the parts of this one. */
function possibleQueries({ namespace, name, labels, fields }: Query): Query[] {
  const possible: Query[] = [...FIXED];
  if (name) {
    possible.push(
      queries.machineConfig(name),
      queries.machineConfigNode(name),
      queries.machineConfigNode(name, 'v1alpha1'),
    );
  }
  if (namespace) {
    possible.push(
      queries.daemonSetsIn(namespace),
      queries.podsIn(namespace, labels),
      queries.budgetsIn(namespace),
      queries.virtualMachinesIn(namespace),
      queries.warningsIn(namespace),
    );
  }
  if (namespace && name) possible.push(queries.deployment(namespace, name));
  for (const node of Object.values(fields ?? {})) {
    if (node) possible.push(queries.podsOn(node), queries.eventsOfNode(node));
  }
  return possible;
}

/** The preview reads nothing that the tab could not ask for. */
export function isAllowedQuery(query: Query): boolean {
  const key = queryKey(query);
  return possibleQueries(query).some((possible) => queryKey(possible) === key);
}
