import type { Translate } from '../../../cluster/translate';
import type { Step } from '../../finding';
import { oc } from '../commands';
import { type Advise, onNode } from './advice';

/** A node that fails its own checks does not try again without this. */
export const applyAgain = (node: string | undefined, t: Translate): Step => ({
  text: t('Have the machine config daemon apply its configuration again. The node drains and reboots'),
  command: onNode(node, 'touch', '/run/machine-config-daemon-force'),
  disruptive: true,
});

export const readFinalizeJournal = (node: string | undefined, t: Translate): Step => ({
  text: t('Read why the new boot entry was not written before the last reboot'),
  command: onNode(node, 'journalctl', '-b', '-1', '-u', 'ostree-finalize-staged'),
});

export const HOST_ADVICE = {
  'boot-full': ({ node }, t) => ({
    meaning: t('The new kernel does not fit into the /boot partition.'),
    steps: [
      { text: t('See what fills /boot'), command: onNode(node, 'du', '-ah', '/boot') },
      {
        text: t(
          'Move away files that were added to /boot, such as kdump images. If that is not enough, remove the rollback boot entry, which the node then cannot return to',
        ),
        command: onNode(node, 'rpm-ostree', 'cleanup', '--rollback'),
        disruptive: true,
      },
      applyAgain(node, t),
    ],
  }),
  'disk-full': ({ node, origin }, t) => ({
    meaning: t('A disk is full.'),
    steps: [
      {
        text:
          origin === 'pod'
            ? t("Check the node's disks, and any volume of the pod")
            : t("Check the node's disks"),
        command: onNode(node, 'df', '-h', '/sysroot', '/var', '/boot'),
      },
      {
        text: t(
          'Free space there, such as logs and core dumps under /var, or enlarge the disk. An update needs room for both the old and the new images.',
        ),
      },
    ],
  }),
  'disk-slow': ({ node }, t) => ({
    meaning: t('A disk of the control plane is too slow for etcd, so requests to the API time out.'),
    steps: [
      {
        text: t('Compare the fsync latency of the etcd members. It should stay under 10 ms'),
        url: `/monitoring/query-browser?query0=${encodeURIComponent('histogram_quantile(0.99, rate(etcd_disk_wal_fsync_duration_seconds_bucket[5m]))')}`,
      },
      {
        text: t('Look for other load on that disk, on the node and on the storage behind it'),
        command: onNode(node, 'top', '-b', '-n', '1'),
      },
      {
        text: t(
          'Stop that load, or give the disk more IOPS or faster storage. Change one control plane node at a time: etcd needs the others for its quorum.',
        ),
        disruptive: true,
      },
    ],
  }),
  'hung-transaction': ({ node }, t) => ({
    meaning: t('An earlier rpm-ostree transaction has not ended.'),
    steps: [
      { text: t('See what the transaction is doing'), command: onNode(node, 'rpm-ostree', 'status') },
      {
        text: t('If it does not advance, restart its service, which aborts it'),
        command: onNode(node, 'systemctl', 'restart', 'rpm-ostreed'),
        disruptive: true,
      },
    ],
  }),
  'missing-config': ({ node, subject: name }, t) => ({
    meaning: t(
      'MachineConfig {{name}} does not exist. The daemon needs both the old and the new rendered MachineConfig to update a node.',
      { name },
    ),
    steps: [
      {
        text: t('Check that the copy in /etc/machine-config-daemon/currentconfig on the node is {{name}}', {
          name,
        }),
        command: onNode(node, 'jq', '.metadata.name', '/etc/machine-config-daemon/currentconfig'),
      },
      {
        text: t(
          'Re-create MachineConfig {{name}} from that file or from a backup, without its uid and resourceVersion. It holds the pull secret, so keep the file private. The nodes then continue by themselves.',
          { name },
        ),
      },
    ],
  }),
  'kernel-arguments': ({ node, subject }, t) => ({
    meaning: subject
      ? t('The node booted without kernel arguments that its MachineConfig lists: {{names}}.', {
          names: subject,
        })
      : t("The node's kernel arguments are not those that its MachineConfig lists."),
    steps: [
      {
        text: t('See which kernel arguments the node booted with'),
        command: onNode(node, 'cat', '/proc/cmdline'),
      },
      readFinalizeJournal(node, t),
      {
        text: t(
          'Add the missing kernel arguments with rpm-ostree kargs --append-if-missing, then drain and reboot the node. Do one node at a time, and wait until it is ready.',
        ),
        disruptive: true,
      },
    ],
  }),
  'package-conflict': ({ node }, t) => ({
    meaning: t('A package that is added to the OS is missing from the new OS, or conflicts with it.'),
    steps: [
      {
        text: t('See which packages are layered or overridden on the node'),
        command: onNode(node, 'rpm-ostree', 'status', '-v'),
      },
      {
        text: t('See whether a MachineConfig asks for the package as an extension'),
        command: oc(
          'get',
          'machineconfigs',
          '-o',
          'custom-columns=NAME:.metadata.name,EXTENSIONS:.spec.extensions',
        ),
      },
      {
        text: t(
          'Remove the extension from that MachineConfig, or a package that was added by hand with rpm-ostree uninstall. The node then runs without it.',
        ),
        disruptive: true,
      },
    ],
  }),
  'host-file': ({ node, subject: file = '' }, t) => ({
    meaning: t('The node cannot use its own file {{file}}.', { file }),
    steps: [
      {
        text: t('Compare the mode, owner and SELinux label of the file with those on a healthy node'),
        command: onNode(node, 'ls', '-ldZ', file),
      },
      {
        text: t("Look for SELinux denials and disk errors in the node's journal"),
        command: onNode(node, 'journalctl', '-b', '-n', '50', '--grep', 'avc: +denied|I/O error'),
      },
      {
        text: t('Restore the mode and label of the file, and correct any MachineConfig that set them.'),
      },
    ],
  }),
} satisfies Record<string, Advise>;
