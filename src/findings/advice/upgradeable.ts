import { conditionIf } from '../../cluster/conditions';
import { consolePath } from '../../cluster/console-paths';
import type { ClusterOperator } from '../../cluster/objects';
import { type Resource, resourceOf } from '../../cluster/resource';
import type { Update } from '../../update/update';
import type { Context, Step } from '../finding';
import { oc, ocOn } from './commands';
import { resumePool } from './pools';

const MAX_KEYS = 10;

export const ACKS_RESOURCE: Resource = {
  kind: 'ConfigMap',
  name: 'admin-acks',
  namespace: 'openshift-config',
};

export const acknowledge = (gate: string): Step => ({ action: 'acknowledge', gate });

/** The cluster's message need not hold the key; only the ConfigMap of gates does. */
export function acknowledgementSteps(message: string, context: Context): Step[] {
  const { evidence, t } = context;
  const open = evidence.upgradeable.openGates.map(({ key }) => key);
  const keys =
    open.length > 0 ? open : [...new Set(message.match(/\back-\d{1,2}\.\d{1,3}-[\w.-]{0,200}\w/g))];
  if (keys.length > 0) return keys.slice(0, MAX_KEYS).map(acknowledge);
  const text = evidence.upgradeable.areGatesRead
    ? t('No gate is open any more. If this lasts, check the keys in admin-gates against admin-acks.')
    : t(
        'The gates could not be read. Find the key for your version, and set it to "true" in ConfigMap admin-acks in openshift-config.',
      );
  const step = {
    text,
    command: oc('-n', 'openshift-config-managed', 'get', 'cm', 'admin-gates', '-o', 'yaml'),
  };
  return [evidence.upgradeable.areGatesRead ? step : { action: 'change-object', ...step }];
}

export function notUpgradeableSteps(operator: ClusterOperator, { update, t }: Context): Step[] {
  const resource = resourceOf('ClusterOperator', operator);
  const reason = conditionIf(operator, 'Upgradeable', 'False')?.reason ?? '';
  const look = {
    text: t('Read why cluster Operator {{name}} blocks the update, and do what it asks', {
      name: resource.name,
    }),
    url: consolePath(resource),
    command: ocOn('describe', resource),
  };
  if (reason.includes('KubeletMinorVersionUnsupported') || reason.includes('KubeletSkew'))
    return [
      look,
      {
        text: t('Find the MachineConfigPools whose nodes are on an older version, and let them finish'),
        command: oc('get', 'machineconfigpools'),
      },
      ...update.pools.filter(({ paused, unfinished }) => paused && unfinished).map(resumePool),
    ];
  if (reason.includes('MissingUpgradeableAnnotation')) return [look, { action: 'mark-credentials' }];
  if (reason.includes('BootImageSkew'))
    return [
      look,
      {
        action: 'change-configuration',
        setting: 'platform',
        text: t(
          'Update the boot images that new machines start from. Let the Machine Config Operator do so with spec.managedBootImages, or do it yourself and record the version in spec.bootImageSkewEnforcement',
        ),
        command: oc('get', 'machineconfigurations.operator.openshift.io/cluster', '-o', 'yaml'),
      },
    ];
  if (reason === 'DegradedPool')
    return [
      look,
      { text: t('Repair the degraded MachineConfigPool.'), command: oc('get', 'machineconfigpools') },
    ];
  return [look];
}

export const unmanagedOverrides = ({ version }: Update): Resource[] =>
  (version.spec?.overrides ?? [])
    .filter(({ unmanaged }) => unmanaged)
    .map(({ kind, name, namespace }) => ({ kind, name, ...(namespace && { namespace }) }));

export const REMOVE_OVERRIDES: Step = { action: 'remove-overrides' };

export const WITHDRAW_REQUEST: Step = { action: 'withdraw-request', alternative: true };

export const changeRequest = (text: string): Step => ({
  action: 'change-configuration',
  setting: 'request',
  text,
  command: oc('adm', 'upgrade'),
});
