import { admissionChangeOf } from '../../cluster/admission';
import { podsPath } from '../../cluster/console-paths';
import { VERSION_OPERATOR_NAMESPACE } from '../../cluster/queries';
import { type Resource, resourceOf } from '../../cluster/resource';
import type { Translate } from '../../shared/translate';
import type { Context, Step } from '../finding';
import { oc } from './commands';
import { errorAdvice } from './errors';
import { admissionChangeAdvice } from './errors/admission';
import type { Advice } from './errors/advice';
import { siteOf } from './pods';

export const readVersionOperatorLog = (t: Translate): Step => ({
  text: t("Read the full error in the Cluster Version Operator's log"),
  url: podsPath(VERSION_OPERATOR_NAMESPACE),
  command: oc('-n', VERSION_OPERATOR_NAMESPACE, 'logs', 'deployment/cluster-version-operator', '--tail=100'),
});

/** What the error of a release's download means, and the objects that it leads to. */
export function downloadAdvice({ update, evidence, t }: Context): {
  advice: Advice | undefined;
  resources: Resource[];
} {
  const { releaseError, releaseFault, releasePods, imagePolicies } = evidence.versionOperator;
  const site = releaseFault
    ? siteOf(releaseFault)
    : { image: update.request?.release.image, namespace: VERSION_OPERATOR_NAMESPACE };
  const webhookConfiguration = evidence.webhookDenials.get(releaseError?.subject);
  const change = releasePods.map(admissionChangeOf).find(Boolean);
  return {
    advice:
      errorAdvice(releaseError, { ...site, webhookConfiguration }, t) ??
      (change && admissionChangeAdvice(change, VERSION_OPERATOR_NAMESPACE, t)),
    resources: [
      ...imagePolicies.map((policy) => resourceOf('ClusterImagePolicy', policy)),
      ...(webhookConfiguration ? [webhookConfiguration] : []),
    ],
  };
}
