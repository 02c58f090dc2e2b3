import { NAME } from '../../cluster/messages/operators';
import { claimsOf } from '../../cluster/pod-fault';
import { ownerOf } from '../../cluster/resource';
import { oc } from '../commands';
import { askSupport, changeInfrastructure, changeObject, inspect, interrupt, listPods } from '../steps';
import { anyCase, type ErrorTable, onHost, QUOTE } from './entry';

export const WORKLOAD_ERRORS: ErrorTable = {
  'etcd-timeout': {
    pattern: /etcdserver: (?:request timed out|leader changed|no leader)/,
    pointsTo: ['etcd', 'cluster'],
    isOfWorkload: true,
    meaning: (_, t) => t('etcd did not answer a request in time.'),
    steps({ pod }, t) {
      const members = '--selector=app=etcd';
      const logs = oc('-n', 'openshift-etcd', 'logs', members, '-c', 'etcd', '--prefix', '--tail=100');
      const text = t(
        'If etcd is healthy and the error is old, delete the pod so that its replacement tries again',
      );
      return [
        listPods(
          t('Check that every etcd member is ready, and has not been restarting'),
          'openshift-etcd',
          members,
        ),
        { text: t("Look for slow disks in the members' logs"), command: logs },
        pod && { action: 'delete-pod', pod, text },
      ];
    },
  },
  'out-of-memory': {
    pattern: /OOMKilled/,
    isOfWorkload: true,
    meaning: (_, t) => t('The container ran out of memory.'),
    steps({ node }, t) {
      const look = t('See whether the node or only the container ran out of memory');
      const fix = t(
        "If it was the node, free or add memory. If it was the container's own limit, raise it where you set it.",
      );
      return [
        onHost(node, look, 'journalctl', '-k', '-n', '20', '--grep', 'oom-kill'),
        changeObject(fix),
        askSupport(t),
      ];
    },
  },
  'pod-network': {
    pattern:
      /failed to create pod network sandbox|NetworkPluginNotReady|no CNI configuration file|error adding pod \S{1,300} to CNI network/i,
    pointsTo: ['pod-network', 'node'],
    meaning: (_, t) => t('The pod network does not work on the node.'),
    steps({ node }, t) {
      const ofNode = node ? [`--field-selector=spec.nodeName=${node}`] : [];
      const text = t(
        "If the logs name no cause, delete the network pod of that node so that it is created again. The node's pods can lose their network meanwhile.",
      );
      return [
        listPods(t("Check the node's network pod, and read its log"), 'openshift-ovn-kubernetes', ...ofNode),
        listPods(t("Check the node's Multus pod, and read its log"), 'openshift-multus', ...ofNode),
        node && { action: 'restart-service', node, text },
      ];
    },
  },
  volume: {
    pattern:
      /FailedAttachVolume|Multi-Attach error|MountVolume\.(?:MountDevice|WaitForAttach)|Unable to attach or mount/,
    meaning: (_, t) => t('A volume of the pod cannot be attached or mounted.'),
    steps: (_, t) => [
      {
        text: t('See whether the volume is still attached to another node'),
        command: oc('get', 'volumeattachments'),
      },
      t(
        'Let the pod that still uses the volume end. If there is none, read the log of the storage driver on the node.',
      ),
    ],
  },
  'missing-object': {
    pattern: anyCase(`(?:secret|configmap)s? ${QUOTE}(${NAME})${QUOTE} not found`),
    meaning: ({ subject: name }, t) =>
      t('It needs a Secret or ConfigMap named {{name}}, which does not exist.', { name }),
    steps: ({ subject: name }, t) => [
      changeObject(
        t(
          'If your own configuration refers to {{name}}, create it or remove the reference. Otherwise read the log of the Operator that should create it.',
          { name },
        ),
      ),
    ],
  },
  mount: {
    // The kubelet's own words, whatever the storage says after them.
    pattern:
      /MountVolume\.SetUp failed for volume \\?"([\w.-]{1,253})\\?" : (?:mount failed|rpc error)|FailedMapVolume/,
    meaning: (_, t) => t('The node cannot mount a volume of the pod.'),
    steps({ pod, namespace = '', subject }, t) {
      // The kubelet calls the volume of a claim by its PersistentVolume's name, and any other by the pod's name for it.
      const isInline = pod?.spec?.volumes?.some((one) => one.name === subject && !one.persistentVolumeClaim);
      const [name, another] = isInline ? [] : claimsOf(pod);
      const look = t('Find the PersistentVolume of claim {{name}}, and the storage behind it', { name });
      const giveUp = t(
        'If the storage is gone for good, delete the claim and then the pod, so that it gets a new volume. All its data is lost.',
      );
      // Only a StatefulSet creates a claim again, and only a provisioner, which names its volumes so, gives that a new one.
      const isRecreated =
        pod && name && !another && subject?.startsWith('pvc-') && ownerOf(pod)?.kind === 'StatefulSet';
      return [
        name && inspect(look, { kind: 'PersistentVolumeClaim', namespace, name }),
        changeInfrastructure(
          t("Bring the volume's storage back, or let the node reach it. The kubelet keeps trying."),
        ),
        isRecreated && { ...interrupt(giveUp), alternative: true },
      ];
    },
  },
};
