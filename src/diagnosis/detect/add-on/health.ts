import type { CephCluster } from '../../../cluster/objects';
import { ORIGINAL_CSVS } from '../../../cluster/queries';
import { type Resource, resourceOf } from '../../../cluster/resource';
import { parseTime } from '../../../shared/time';
import { ownFault } from '../detector';
import { readAddOnObjects } from './installed';

type Service = 'storage' | 'virtualization';

/** What a drain depends on, by the words in an Operator's name. */
const SERVICES: [Service, RegExp][] = [
  ['virtualization', /\b(kubevirt|hyperconverged)\b/],
  [
    'storage',
    /\b(storage|csi|ceph|rook|ocs|odf|mcg|lvms?|portworx|trident|longhorn|linstor|csm|spectrum-scale)\b/,
  ],
];

export const failedAddOns = ownFault<{ service: Service | undefined; reason: string }>('health', ({ ask }) =>
  ask(ORIGINAL_CSVS)
    .items.filter(({ status }) => status?.phase === 'Failed')
    .map((csv) => {
      const object = resourceOf('ClusterServiceVersion', csv);
      const [service] = SERVICES.find(([, words]) => words.test(object.name)) ?? [];
      const reason = [csv.status?.reason, csv.status?.message].filter(Boolean).join(': ');
      return { object, acceptAs: object.name, service, reason };
    }),
);

/** With HEALTH_WARN the data may be whole, and Rook's budgets tell whether it is. */
const isInError = ({ status }: CephCluster): boolean => status?.ceph?.health === 'HEALTH_ERR';

export const cephInError = ownFault<{ errors: string[]; waiting: Resource[] }>('health', (context) => {
  const { items, missing } = readAddOnObjects('CephCluster', context);
  context.require(missing);
  return items.filter(isInError).map((cluster) => {
    const object = resourceOf('CephCluster', cluster);
    const { details = {}, lastChanged } = cluster.status?.ceph ?? {};
    const waiting = context.later
      .map((problem) => problem.object)
      .filter(({ namespace, name }) => namespace === object.namespace && name.startsWith('rook-ceph-'));
    const errors = Object.entries(details).map(([code, { message = '' }]) => `${code}: ${message}`);
    return { object, since: parseTime(lastChanged), acceptAs: object.name, errors, waiting };
  });
});
