import { consolePath } from '../../cluster/console-paths';
import type { Claim, FaultyPod } from '../../evidence/pod-faults';
import { nameList } from '../../shared/format';
import type { Translate } from '../../shared/translate';
import { oc, ocOn, ocOnHost } from './commands';
import type { Advice } from './errors/advice';

function claimAdvice({ resource, problem }: Claim, t: Translate): Advice {
  const { name, namespace = '' } = resource;
  const look = (text: string): Advice['steps'][number] => ({
    text,
    url: consolePath(resource),
    command: ocOn('describe', resource),
  });
  switch (problem) {
    case 'deleting':
      return {
        meaning: t('PersistentVolumeClaim {{name}} was deleted, and lasts only while an older pod uses it.', {
          name,
        }),
        steps: [
          look(t('See which volume PersistentVolumeClaim {{name}} has, and which pods use it', { name })),
          {
            action: 'change-object',
            text: t(
              'Before any of those pods ends, set the reclaim policy of its PersistentVolume to Retain. Otherwise the data can be deleted with the claim.',
            ),
          },
          {
            action: 'interrupt-workload',
            text: t(
              'Only when it reads Retain, delete those pods so that the claim is deleted. Then clear the claimRef of the volume, and create the claim again for it.',
            ),
          },
        ],
      };
    case 'missing':
      return {
        meaning: t('PersistentVolumeClaim {{name}} does not exist.', { name }),
        steps: [
          {
            text: t('List the PersistentVolumeClaims of the namespace'),
            command: oc('-n', namespace, 'get', 'persistentvolumeclaims'),
          },
          {
            action: 'change-object',
            text: t('Create PersistentVolumeClaim {{name}}, or correct the configuration that names it.', {
              name,
            }),
          },
        ],
      };
    case 'unbound':
      return {
        meaning: t('PersistentVolumeClaim {{name}} has no volume.', { name }),
        steps: [
          look(t('Read why PersistentVolumeClaim {{name}} is not bound', { name })),
          {
            action: 'change-object',
            text: t(
              'Check that its StorageClass exists and that its provisioner runs, or create a volume for it',
            ),
            command: oc('get', 'storageclasses'),
          },
        ],
      };
    case 'elsewhere':
      return {
        meaning: t(
          'The volume of PersistentVolumeClaim {{name}} is tied to a node or zone that has no place for the pod.',
          { name },
        ),
        steps: [
          look(t('Find the volume of PersistentVolumeClaim {{name}}, and read its node affinity', { name })),
          { action: 'change-infrastructure', text: t('Bring back or add a node that matches it.') },
        ],
      };
  }
}

export const diskPressureAdvice = (nodes: readonly string[], t: Translate): Advice => ({
  meaning: t('Nodes {{nodes}} are short of disk space (DiskPressure), and take no new pods.', {
    count: nodes.length,
    nodes: nameList(nodes, t),
    defaultValue_one: 'Node {{nodes}} is short of disk space (DiskPressure), and takes no new pods.',
  }),
  steps: [
    {
      text: t('See what fills the disk of node {{name}}', { name: nodes[0] }),
      command: ocOnHost(nodes[0] ?? '', 'du', '-xh', '--max-depth=3', '--threshold=1G', '/var'),
    },
    {
      action: 'repair-host',
      node: nodes[0],
      text: t('Free space there, or enlarge the disk. The kubelet then lifts the taint by itself.'),
    },
  ],
});

function remedy(text: string, t: Translate): string | undefined {
  if (/Insufficient |Too many pods/.test(text))
    return t('Make room on the nodes that the pod may use: add a node, or move other workloads away.');
  if (text.includes('were unschedulable'))
    return t('Find out why the nodes that the pod may use are cordoned, and let that work finish.');
  if (/anti-affinity|free ports/.test(text))
    return t(
      'Each replica needs a node of its own. Add a node that the pod may use, or lower the number of replicas.',
    );
  return /node affinity|node selector|untolerated taint|had taint/.test(text)
    ? t(
        "Make the pod's node selector and tolerations match a node: correct the placement that was configured for it, or the node's labels and taints.",
      )
    : undefined;
}

/** Follows the scheduler's message to the claim or the node that it is about. */
export function schedulingAdvice({ claim, fullNodes, text }: FaultyPod, t: Translate): Advice | undefined {
  if (claim) return claimAdvice(claim, t);
  if (fullNodes.length > 0) return diskPressureAdvice(fullNodes, t);
  const fix = remedy(text, t);
  const look = { text: t('Compare what the pod asks for with the nodes'), command: oc('describe', 'nodes') };
  return fix ? { meaning: '', steps: [look, { action: 'change-object', text: fix }] } : undefined;
}
