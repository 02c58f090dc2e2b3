import { whyUnschedulable } from '../cluster/messages/scheduler';
import type { Claim, FaultyPod } from '../diagnosis/detect/workload/pod-faults';
import { nameList, type Translate } from '../shared/text';
import { oc } from './commands';
import { onHost, type Remedy } from './errors/entry';
import { changeInfrastructure, changeObject, inspect, interrupt, repairHost, type Step } from './steps';

function claimRemedy({ resource, problem }: Claim, t: Translate): Remedy {
  const { name, namespace = '' } = resource;
  return {
    deleting: {
      meaning: t('PersistentVolumeClaim {{name}} was deleted, and lasts only while an older pod uses it.', {
        name,
      }),
      steps: [
        inspect(
          t('See which volume PersistentVolumeClaim {{name}} has, and which pods use it', { name }),
          resource,
        ),
        changeObject(
          t(
            'Before any of those pods ends, set the reclaim policy of its PersistentVolume to Retain. Otherwise the data can be deleted with the claim.',
          ),
        ),
        interrupt(
          t(
            'Only when it reads Retain, delete those pods so that the claim is deleted. Then clear the claimRef of the volume, and create the claim again for it.',
          ),
        ),
      ],
    },
    missing: {
      meaning: t('PersistentVolumeClaim {{name}} does not exist.', { name }),
      steps: [
        {
          text: t('List the PersistentVolumeClaims of the namespace'),
          command: oc('-n', namespace, 'get', 'persistentvolumeclaims'),
        },
        changeObject(
          t('Create PersistentVolumeClaim {{name}}, or correct the configuration that names it.', { name }),
        ),
      ],
    },
    unbound: {
      meaning: t('PersistentVolumeClaim {{name}} has no volume.', { name }),
      steps: [
        inspect(t('Read why PersistentVolumeClaim {{name}} is not bound', { name }), resource),
        changeObject(
          t('Check that its StorageClass exists and that its provisioner runs, or create a volume for it'),
          oc('get', 'storageclasses'),
        ),
      ],
    },
    elsewhere: {
      meaning: t(
        'The volume of PersistentVolumeClaim {{name}} is tied to a node or zone that has no place for the pod.',
        { name },
      ),
      steps: [
        inspect(
          t('Find the volume of PersistentVolumeClaim {{name}}, and read its node affinity', { name }),
          resource,
        ),
        changeInfrastructure(t('Bring back or add a node that matches it.')),
      ],
    },
  }[problem];
}

export function diskPressureRemedy(nodes: readonly string[], t: Translate): Remedy {
  const [name] = nodes;
  const look = t('See what fills the disk of node {{name}}', { name });
  return {
    meaning: t('DiskPressure keeps new pods off {{nodes}}.', { nodes: nameList(nodes, t) }),
    steps: [
      onHost(name, look, 'du', '-xh', '--max-depth=3', '--threshold=1G', '/var'),
      repairHost(
        name,
        t('Free space there, or enlarge the disk. The kubelet then lifts the taint by itself.'),
      ),
    ],
  };
}

export const compareWithNodes = (t: Translate): Step => ({
  text: t('Compare what the pod asks for with the nodes'),
  command: oc('describe', 'nodes'),
});

/** Follows the scheduler's message to the claim or the node that it is about. */
export function schedulingRemedy(fault: FaultyPod, t: Translate): Remedy | undefined {
  const { claim, fullNodes, barredNodes, text } = fault;
  if (claim) return claimRemedy(claim, t);
  if (fullNodes.length > 0) return diskPressureRemedy(fullNodes, t);
  const reason = whyUnschedulable(text);
  if (!reason) return undefined;
  const fix = {
    'no-room': t('Make room on the nodes that the pod may use: add a node, or move other workloads away.'),
    cordoned: t('Find out why the nodes that the pod may use are cordoned, and let that work finish.'),
    'one-per-node': t(
      'Each replica needs a node of its own. Add a node that the pod may use, or lower the number of replicas.',
    ),
    placement: t(
      "Make the pod's node selector and tolerations match a node: correct the placement that was configured for it, or the node's labels and taints.",
    ),
  }[reason];
  const names = nameList(barredNodes, t);
  return {
    meaning: names && t('These nodes that it may use are cordoned or not ready: {{names}}.', { names }),
    steps: [compareWithNodes(t), changeObject(fix)],
  };
}
