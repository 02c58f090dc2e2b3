import { expect, it } from 'vitest';
import { withOffers } from '../../../assessment/testing/clusters';
import { preflight } from '../../../assessment/testing/judge';
import { object } from '../../../assessment/testing/objects';

const limit = (value: string) => [{ type: 'olm.maxOpenShiftVersion', value }];

function capped(catalogSource: string, heads: string[][]) {
  const csv = object('ClusterServiceVersion', 'shop/queue.v1.0.0', { spec: { version: '1.0.0' } });
  csv.metadata.annotations = {
    'operatorframework.io/properties': JSON.stringify({ properties: limit('4.20') }),
  };
  const spec = { name: 'queue', source: 'vendor', sourceNamespace: 'catalogs' };
  const channels = heads.map(([version, most]) => ({
    name: `stable-${version}`,
    currentCSVDesc: { version, annotations: most ? { 'olm.properties': JSON.stringify(limit(most)) } : {} },
  }));
  return withOffers().add(
    csv,
    object('Subscription', 'shop/queue', { spec, status: { installedCSV: 'queue.v1.0.0' } }),
    object('PackageManifest', 'catalogs/queue', { status: { catalogSource, channels } }),
  );
}

it.each([
  [
    'vendor',
    [
      ['3.0.0', '4.23'],
      ['1.1.0', '4.20'],
      ['2.0.0', '4.21'],
    ],
    '2.0.0 in channel stable-2.0.0, which supports OpenShift up to 4.21',
  ],
  ['vendor', [['0.9.0'], ['2.0.0']], '2.0.0 in channel stable-2.0.0, and shows no limit'],
  ['vendor', [['1.1.0', '4.20']], 'also stops at 4.20'],
  ['vendor', [['1.0.0']], 'has no later version'],
  ['community', [['2.0.0']], 'was not read'],
])('says what catalog %s has: %j', async (source, heads, words) => {
  expect((await preflight(capped(source, heads), { target: '4.21.3' })).detail).toContain(words);
});
