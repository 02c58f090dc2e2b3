import { expect, it } from 'vitest';
import { queryKey } from '../../src/cluster/snapshot';
import { watchResource } from '../../src/watch/watch-resource';
import { collectionPath, selectorParameters, withParameters } from './host/sdk/resource-path';
import { requestedQuery } from './requested-query';
import * as queries from '../../src/cluster/queries';

const labels = {
  matchLabels: { 'app.kubernetes.io/name': 'etcd' },
  matchExpressions: [
    { key: 'tier', operator: 'In', values: ['a', 'b'] },
    { key: 'zone', operator: 'NotIn', values: ['c'] },
    { key: 'here', operator: 'Exists' },
    { key: 'gone', operator: 'DoesNotExist' },
  ],
};
const firstArgument = { podsUnder: { metadata: { namespace: 'shop' }, spec: { selector: labels } } };
const secondArgument = { deployment: 'operator', podsIn: labels, machineConfigNode: 'v1alpha1' };

const everyQuery = Object.entries(queries)
  .map(([name, value]) => [
    name,
    typeof value === 'function' ? value(firstArgument[name] ?? 'some.name', secondArgument[name]) : value,
  ])
  .filter(([, query]) => typeof query === 'object' && query.kind !== 'Alert');

it.each(everyQuery)('%s reaches the reader as the tab asked it', (_, query) => {
  const resource = watchResource(query);
  const path = withParameters(collectionPath(resource), selectorParameters(resource));
  expect(queryKey(requestedQuery(new URL(path, 'http://preview')))).toBe(queryKey(query));
});
