// A cordon that another controller manages is never lifted by hand: that controller has to finish.
import { consolePath } from '../../cluster/console-paths';
import { nodeResource, type Resource, resourceOf } from '../../cluster/resource';
import type { ManagedCordon } from '../../evidence/cordons';
import { sentences } from '../../shared/format';
import type { Translate } from '../../shared/translate';
import type { Step } from '../finding';
import { oc, ocOn } from './commands';

export const cordonResources = ({ maintenance, sriovState }: ManagedCordon): Resource[] => [
  ...(maintenance ? [resourceOf('NodeMaintenance', maintenance)] : []),
  ...(sriovState ? [resourceOf('SriovNetworkNodeState', sriovState)] : []),
];

export function managedCordonSentence(
  { node: { name }, manager, maintenance, sriovState }: ManagedCordon,
  t: Translate,
): string {
  if (manager === 'autoscaler') return t('The cluster autoscaler is removing {{name}}.', { name });
  if (manager === 'remediation') return t('A remediation Operator is fencing {{name}}.', { name });
  if (manager === 'node-maintenance')
    return sentences(
      t('A NodeMaintenance keeps {{name}} cordoned until someone ends it.', { name }),
      maintenance?.spec?.reason && t('Its reason: {{reason}}', { reason: maintenance.spec.reason }),
    );
  const error = sriovState?.status?.lastSyncError;
  return error
    ? t('The SR-IOV Operator cannot configure {{name}}: {{error}}', { name, error })
    : t('The SR-IOV Operator is configuring {{name}}, and releases it when it is done.', { name });
}

export const sriovPauseSentence = (t: Translate): string =>
  sentences(
    t('The SR-IOV Operator has paused the MachineConfigPool.'),
    t(
      'It resumes the MachineConfigPool when it is done. Do not resume it by hand: two controllers would then drain and reboot the same nodes.',
    ),
  );

export const listSriovStates = (t: Translate): Step => ({
  text: t('See which node the SR-IOV Operator is configuring'),
  command: oc('get', 'sriovnetworknodestates', '-A'),
});

export function managedCordonSteps(cordon: ManagedCordon, t: Translate): Step[] {
  const { node, manager, sriovState } = cordon;
  const { name } = node;
  const [resource] = cordonResources(cordon);
  const look = resource && {
    text: t('Read the status of {{kind}} {{name}}', { kind: resource.kind, name: resource.name }),
    url: consolePath(resource),
    command: ocOn('describe', resource),
  };
  if (manager === 'autoscaler')
    return [
      {
        text: t('Leave {{name}} cordoned. If it does not go away, see which pods are left on it.', { name }),
        url: consolePath(nodeResource(node)),
        command: ocOn('describe', nodeResource(node)),
      },
    ];
  if (manager === 'remediation')
    return [
      {
        text: t('Leave {{name}} to that controller.', { name }),
        url: consolePath(nodeResource(node)),
        command: ocOn('describe', nodeResource(node)),
      },
    ];
  if (manager === 'node-maintenance')
    return [
      look ?? {
        text: t('Find the NodeMaintenance of {{name}}', { name }),
        command: oc('get', 'nodemaintenances'),
      },
      {
        action: 'change-object',
        text: t(
          'When the work on {{name}} is done, have its owner end the maintenance by deleting the NodeMaintenance. That releases the node.',
          { name },
        ),
      },
    ];
  const text = sriovState?.status?.lastSyncError
    ? t(
        "Correct the SriovNetworkNodePolicy for {{name}}, or the host's firmware settings, as the error asks. The SR-IOV Operator then finishes by itself.",
        { name },
      )
    : t('Let the SR-IOV Operator finish. If it does not, read the log of its config daemon on {{name}}.', {
        name,
      });
  return [
    look ?? listSriovStates(t),
    sriovState?.status?.lastSyncError ? { action: 'interrupt-workload', text } : { text },
  ];
}
