import { conditionOf, conditionText } from '../../cluster/conditions';
import { consolePath, logPath } from '../../cluster/console-paths';
import { MACHINE_CONFIG_NAMESPACE } from '../../cluster/queries';
import { nodeResource, resourceOf } from '../../cluster/resource';
import { read } from '../../cluster/snapshot';
import type { Translate } from '../../cluster/translate';
import { DAEMON } from '../../evidence/nodes';
import type { NodeStatus } from '../../update/nodes';
import type { Context, Step } from '../finding';
import { oc, ocOn } from './commands';

export function readDaemonLog({ name, pool }: NodeStatus, { update, evidence, t }: Context): Step {
  // A NodePool runs a daemon only while it updates that node in place.
  if (pool && update.pools.some((one) => one.name === pool && one.nodePool === 'InPlace'))
    return {
      text: t('Read the log of the machine config daemon on {{name}}', { name }),
      command: ocOn(
        'logs',
        { kind: 'Pod', namespace: `${pool}-upgrade`, name: `${DAEMON}-${name}` },
        '--tail=100',
      ),
    };
  const pod = evidence.nodes.get(name)?.daemon;
  if (!pod) {
    const command = oc(
      '-n',
      MACHINE_CONFIG_NAMESPACE,
      'get',
      'pods',
      '-l',
      `k8s-app=${DAEMON}`,
      `--field-selector=spec.nodeName=${name}`,
    );
    return { text: t('Find the machine config daemon on {{name}}, and read its log', { name }), command };
  }
  const resource = resourceOf('Pod', pod);
  return {
    text: t('Read the log of the machine config daemon on {{name}}', { name }),
    url: logPath(resource, DAEMON),
    command: ocOn('logs', resource, '-c', DAEMON, '--tail=100'),
  };
}

export function readyEvidence({ name, node }: NodeStatus): string | undefined {
  const ready = conditionOf(node, 'Ready');
  return ready && `${name}: ${conditionText(ready)}`;
}

export function downNodeSteps(node: { name: string }, controlPlane: boolean, t: Translate): Step[] {
  const resource = nodeResource(node);
  return [
    {
      text: t("Read the node's conditions"),
      url: consolePath(resource),
      command: ocOn('describe', resource),
    },
    {
      text: t(
        "Open the machine's console in your cloud, hypervisor or BMC, and see whether it has booted and has a network.",
      ),
    },
    { text: t('Look for certificate requests that await approval'), command: oc('get', 'csr') },
    {
      text: controlPlane
        ? t(
            'If the machine is hung, restart it. Leave the other control plane nodes alone: etcd needs them for its quorum.',
          )
        : t('If the machine is hung, restart it or replace it.'),
      disruptive: true,
    },
  ];
}
