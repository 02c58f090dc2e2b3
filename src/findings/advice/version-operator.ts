import { podsPath } from '../../cluster/console-paths';
import type { Pod, Release } from '../../cluster/objects';
import { sortedByName } from '../../cluster/ordering';
import { podsIn, VERSION_OPERATOR_NAMESPACE } from '../../cluster/queries';
import { read, type Snapshot } from '../../cluster/snapshot';
import type { Translate } from '../../cluster/translate';
import type { Step } from '../finding';
import { oc } from './commands';

/** The pods that download the requested release. Those of earlier requests stay behind, named for their version. */
export const releasePods = (snapshot: Snapshot, { version }: Release): Pod[] =>
  sortedByName(read(snapshot, podsIn(VERSION_OPERATOR_NAMESPACE)).items).filter(
    ({ metadata: { name, labels } }) => {
      const named = /^version-(\d+\.\d+\.\d+)-/.exec(name)?.[1];
      if (named && version && named !== version.split(/[-+]/)[0]) return false;
      return labels?.['k8s-app'] === 'retrieve-openshift-release' || name.startsWith('version-');
    },
  );

export const readVersionOperatorLog = (t: Translate): Step => ({
  text: t("Read the full error in the cluster-version operator's log"),
  url: podsPath(VERSION_OPERATOR_NAMESPACE),
  command: oc('-n', VERSION_OPERATOR_NAMESPACE, 'logs', 'deployment/cluster-version-operator', '--tail=100'),
});
