import { consolePath } from '../../cluster/console-paths';
import { type Resource, resourceOf } from '../../cluster/resource';
import type { AddOn } from '../../evidence/add-ons';
import type { Translate } from '../../shared/translate';
import type { Step } from '../finding';
import { oc, ocOn } from './commands';

export const addOnResources = ({ csv, subscription }: AddOn): Resource[] => [
  resourceOf('ClusterServiceVersion', csv),
  ...(subscription ? [resourceOf('Subscription', subscription)] : []),
];

export function addOnSentence({ csv: { metadata }, maxVersion }: AddOn, t: Translate): string {
  const values = { name: metadata.name, namespace: metadata.namespace, version: maxVersion };
  return maxVersion
    ? t('Operator {{name}} in namespace {{namespace}} supports OpenShift only up to {{version}}.', values)
    : t(
        'Operator {{name}} in namespace {{namespace}} has an invalid olm.maxOpenShiftVersion, which blocks every minor update.',
        values,
      );
}

export function updateAddOn({ csv, subscription }: AddOn, t: Translate): Step {
  const { name, namespace = '' } = csv.metadata;
  const url = consolePath(resourceOf('ClusterServiceVersion', csv));
  if (!subscription)
    return {
      action: 'interrupt-workload',
      text: t('Update Operator {{name}} to a version that supports the new OpenShift version', { name }),
      url,
      command: oc('-n', namespace, 'get', 'subscriptions.operators.coreos.com'),
    };
  const { spec, status } = subscription;
  const plan = status?.installPlanRef?.name;
  if (plan && status.state === 'UpgradePending' && spec?.installPlanApproval === 'Manual')
    return {
      action: 'interrupt-workload',
      text: t(
        'An update of Operator {{name}} to {{next}} waits for approval. Check that it supports the new OpenShift version, then approve InstallPlan {{plan}}',
        { name, next: status.currentCSV, plan },
      ),
      url,
      command: ocOn('describe', { kind: 'InstallPlan', name: plan, namespace }),
    };
  return {
    action: 'interrupt-workload',
    text: t(
      'Update Operator {{name}} to a version that supports the new OpenShift version. Its Subscription may need a newer channel',
      { name },
    ),
    url,
    // Other APIs have a kind Subscription too.
    command: oc(
      '-n',
      namespace,
      'describe',
      `subscriptions.operators.coreos.com/${subscription.metadata.name}`,
    ),
  };
}
