import { podsPath } from '../../cluster/console-paths';
import { VERSION_OPERATOR_NAMESPACE } from '../../cluster/queries';
import type { Translate } from '../../cluster/translate';
import type { Step } from '../finding';
import { oc } from './commands';

export const readVersionOperatorLog = (t: Translate): Step => ({
  text: t("Read the full error in the cluster-version operator's log"),
  url: podsPath(VERSION_OPERATOR_NAMESPACE),
  command: oc('-n', VERSION_OPERATOR_NAMESPACE, 'logs', 'deployment/cluster-version-operator', '--tail=100'),
});
