import { conditionIf } from '../../cluster/conditions';
import { consolePath } from '../../cluster/console-paths';
import type { ClusterOperator } from '../../cluster/objects';
import { type Resource, resourceOf, VERSION_RESOURCE } from '../../cluster/resource';
import type { Update } from '../../update/update';
import type { Context, Step } from '../finding';
import { oc, ocOn } from './commands';

const MAX_KEYS = 10;

export const ACKS_RESOURCE: Resource = {
  kind: 'ConfigMap',
  name: 'admin-acks',
  namespace: 'openshift-config',
};

export const acknowledge = (key: string, { t }: Context): Step => ({
  text: t('Do what gate {{gate}} asks, then acknowledge it', { gate: key }),
  command: oc(
    '-n',
    'openshift-config',
    'patch',
    'cm',
    'admin-acks',
    '--type=merge',
    '--patch',
    JSON.stringify({ data: { [key]: 'true' } }),
  ),
});

/** The cluster's message need not hold the key; only the ConfigMap of gates does. */
export function acknowledgementSteps(message: string, context: Context): Step[] {
  const { evidence, t } = context;
  const open = evidence.upgradeable.openGates.map(({ key }) => key);
  const keys =
    open.length > 0 ? open : [...new Set(message.match(/\back-\d{1,2}\.\d{1,3}-[\w.-]{0,200}\w/g))];
  if (keys.length > 0) return keys.slice(0, MAX_KEYS).map((key) => acknowledge(key, context));
  const text = evidence.upgradeable.areGatesRead
    ? t('No gate is open any more. If this lasts, check the keys in admin-gates against admin-acks.')
    : t(
        'The gates could not be read. Find the key for your version, and set it to "true" in ConfigMap admin-acks in openshift-config.',
      );
  return [{ text, command: oc('-n', 'openshift-config-managed', 'get', 'cm', 'admin-gates', '-o', 'yaml') }];
}

export function notUpgradeableSteps(operator: ClusterOperator, { t }: Context): Step[] {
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
        text: t('Finish or resume the MachineConfigPools whose nodes are on an older version.'),
        command: oc('get', 'machineconfigpools'),
      },
    ];
  if (reason.includes('MissingUpgradeableAnnotation'))
    return [
      look,
      {
        text: t(
          'Refresh the manual cloud credentials, then set the annotation cloudcredential.openshift.io/upgradeable-to.',
        ),
        command: oc('edit', 'cloudcredential', 'cluster'),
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

export const removeOverrides = ({ t }: Context): Step => ({
  text: t('Remove the overrides. The objects that they name go back to what the release says.'),
  command: ocOn(
    'patch',
    VERSION_RESOURCE,
    '--type=json',
    '--patch',
    JSON.stringify([{ op: 'remove', path: '/spec/overrides' }]),
  ),
  disruptive: true,
});

export const withdrawRequest = ({ t }: Context): Step => ({
  text: t('To keep the update from starting, withdraw the request'),
  command: oc('adm', 'upgrade', '--clear'),
  alternative: true,
});
