import { podsPath } from '../../../cluster/console-paths';
import { oc, ocOnHost } from '../commands';
import { openSupportCase } from '../support';
import { type Advise, onNode } from './advice';

const ofNode = (node: string | undefined): string[] =>
  node ? [`--field-selector=spec.nodeName=${node}`] : [];

export const WORKLOAD_ADVICE = {
  'etcd-timeout': ({ pod }, t) => ({
    meaning: t('etcd did not answer a request in time.'),
    steps: [
      {
        text: t('Check that every etcd member is ready, and has not been restarting'),
        url: podsPath('openshift-etcd'),
        command: oc('-n', 'openshift-etcd', 'get', 'pods', '-l', 'app=etcd', '-o', 'wide'),
      },
      {
        text: t("Look for slow disks in the members' logs"),
        command: oc(
          '-n',
          'openshift-etcd',
          'logs',
          '--selector=app=etcd',
          '-c',
          'etcd',
          '--prefix',
          '--tail=100',
        ),
      },
      ...(pod
        ? [
            {
              action: 'delete-pod' as const,
              pod,
              text: t(
                'If etcd is healthy and the error is old, delete the pod so that its replacement tries again',
              ),
            },
          ]
        : []),
    ],
  }),
  'out-of-memory': ({ node }, t) => ({
    meaning: t('The container ran out of memory.'),
    steps: [
      ...onNode(node, (node) => [
        {
          text: t('See whether the node or only the container ran out of memory'),
          command: ocOnHost(node, 'journalctl', '-k', '-n', '20', '--grep', 'oom-kill'),
        },
      ]),
      {
        action: 'change-object',
        ...openSupportCase(
          t(
            "If it was the node, free or add memory. If it was the container's own limit, raise it where you set it, or else open a support case.",
          ),
        ),
      },
    ],
  }),
  'pod-network': ({ node }, t) => ({
    meaning: t('The pod network does not work on the node.'),
    steps: [
      {
        text: t("Check the node's network pod, and read its log"),
        url: podsPath('openshift-ovn-kubernetes'),
        command: oc('-n', 'openshift-ovn-kubernetes', 'get', 'pods', '-o', 'wide', ...ofNode(node)),
      },
      {
        text: t("Check the node's Multus pod, and read its log"),
        url: podsPath('openshift-multus'),
        command: oc('-n', 'openshift-multus', 'get', 'pods', '-o', 'wide', ...ofNode(node)),
      },
      ...onNode(node, (node) => [
        {
          action: 'restart-service',
          node,
          text: t(
            "If the logs name no cause, delete the network pod of that node so that it is created again. The node's pods can lose their network meanwhile.",
          ),
        },
      ]),
    ],
  }),
  volume: (_, t) => ({
    meaning: t('A volume of the pod cannot be attached or mounted.'),
    steps: [
      {
        text: t('See whether the volume is still attached to another node'),
        command: oc('get', 'volumeattachments'),
      },
      {
        text: t(
          'Let the pod that still uses the volume end. If there is none, read the log of the storage driver on the node.',
        ),
      },
    ],
  }),
  'missing-object': ({ subject: name }, t) => ({
    meaning: t('It needs a Secret or ConfigMap named {{name}}, which does not exist.', { name }),
    steps: [
      {
        action: 'change-object',
        text: t(
          'If your own configuration refers to {{name}}, create it or remove the reference. Otherwise read the log of the Operator that should create it.',
          { name },
        ),
      },
    ],
  }),
  'cloud-credentials': (_, t) => ({
    meaning: t('The infrastructure provider rejects the credentials.'),
    steps: [
      {
        text: t('Find the Secret that holds the credentials of this component'),
        command: oc(
          '-n',
          'openshift-cloud-credential-operator',
          'get',
          'credentialsrequests',
          '-o',
          'custom-columns=NAME:.metadata.name,NAMESPACE:.spec.secretRef.namespace,SECRET:.spec.secretRef.name',
        ),
      },
      {
        action: 'change-configuration',
        setting: 'platform',
        text: t(
          "Renew the credentials at the provider. Put them in the cluster's root Secret in kube-system or, in manual mode, in the component's own Secret.",
        ),
      },
    ],
  }),
} satisfies Record<string, Advise>;
