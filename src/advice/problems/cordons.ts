// A cordon that another controller manages is never lifted by hand: that controller has to finish.
import { nodeResource } from '../../cluster/resource';
import type { ManagedCordon } from '../../diagnosis/detect/node/evidence';
import { cordonResources } from '../../diagnosis/detect/pool/problems';
import type { Translate } from '../../shared/text';
import type { NodeStatus } from '../../update/nodes';
import { oc } from '../commands';
import { changeObject, inspect, interrupt, type Step } from '../steps';

export const listSriovStates = (t: Translate): Step => ({
  text: t('See which node the SR-IOV Operator is configuring'),
  command: oc('get', 'sriovnetworknodestates', '-A'),
});

export function managedCordonSteps(cordon: ManagedCordon, t: Translate): Step[] {
  const { node, manager, sriovState } = cordon;
  const { name } = node;
  const [owner] = cordonResources(cordon);
  const look =
    owner &&
    inspect(t('Read the status of {{kind}} {{name}}', { kind: owner.kind, name: owner.name }), owner);
  switch (manager) {
    case 'autoscaler':
      return [
        inspect(
          t('Leave {{name}} cordoned. If it does not go away, see which pods are left on it.', { name }),
          nodeResource(node),
        ),
      ];
    case 'remediation':
      return [inspect(t('Leave {{name}} to that controller.', { name }), nodeResource(node))];
    case 'node-maintenance':
      return [
        look ?? {
          text: t('Find the NodeMaintenance of {{name}}', { name }),
          command: oc('get', 'nodemaintenances'),
        },
        changeObject(
          t(
            'When the work on {{name}} is done, have its owner end the maintenance by deleting the NodeMaintenance. That releases the node.',
            { name },
          ),
        ),
      ];
    case 'sriov': {
      const fix = t(
        "Correct the SriovNetworkNodePolicy for {{name}}, or the host's firmware settings, as the error asks. The SR-IOV Operator then finishes by itself.",
        { name },
      );
      const text = t(
        'Let the SR-IOV Operator finish. If it does not, read the log of its config daemon on {{name}}.',
        { name },
      );
      return [look ?? listSriovStates(t), sriovState?.status?.lastSyncError ? interrupt(fix) : { text }];
    }
  }
}

export function unavailableNodeSteps(
  node: NodeStatus,
  cordon: ManagedCordon | undefined,
  t: Translate,
): Step[] {
  const { name, config } = node;
  if (cordon) return managedCordonSteps(cordon, t);
  if (!config.ready || !config.cordoned)
    return [inspect(t('Find out what is wrong with {{name}}, and repair it', { name }), nodeResource(node))];
  return [
    inspect(t('Find out why {{name}} was cordoned', { name }), nodeResource(node)),
    { action: 'uncordon', node: name },
  ];
}
