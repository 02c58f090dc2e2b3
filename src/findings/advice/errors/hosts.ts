import type { Translate } from '../../../shared/translate';
import type { Step } from '../../finding';
import { oc, ocOnHost } from '../commands';
import { type Advise, onNode } from './advice';

export const readFinalizeJournal = (node: string, t: Translate): Step => ({
  text: t('Read why the new boot entry was not written before the last reboot'),
  command: ocOnHost(node, 'journalctl', '-b', '-1', '-u', 'ostree-finalize-staged'),
});

export const HOST_ADVICE = {
  'boot-full': ({ node }, t) => ({
    meaning: t('The new kernel does not fit into the /boot partition.'),
    steps: onNode(node, (node) => [
      { text: t('See what fills /boot'), command: ocOnHost(node, 'du', '-ah', '/boot') },
      {
        action: 'repair-host',
        node,
        text: t(
          'In one shell on the node, run mount -o remount,rw /boot, and move away files that were added, such as kdump images. Keep what the boot entries use: the daemon has already removed the rollback entry.',
        ),
      },
    ]),
  }),
  'disk-full': ({ node, origin }, t) => ({
    meaning: t('A disk is full.'),
    steps: [
      ...onNode(node, (node) => [
        {
          text:
            origin === 'pod'
              ? t("Check the node's disks, and any volume of the pod")
              : t("Check the node's disks"),
          command: ocOnHost(node, 'df', '-h', '/sysroot', '/var', '/boot'),
        },
      ]),
      {
        action: 'repair-host',
        node,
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
      ...onNode(node, (node) => [
        {
          text: t('Look for other load on that disk, on the node and on the storage behind it'),
          command: ocOnHost(node, 'top', '-b', '-n', '1'),
        },
      ]),
      {
        action: 'change-infrastructure',
        text: t(
          'Stop other load on the disk, or give it more IOPS. Take no control plane node down while etcd is not healthy.',
        ),
      },
    ],
  }),
  'hung-transaction': ({ node }, t) => ({
    meaning: t('An earlier rpm-ostree transaction has not ended.'),
    steps: onNode(node, (node) => [
      { text: t('See what the transaction is doing'), command: ocOnHost(node, 'rpm-ostree', 'status') },
      {
        action: 'restart-service',
        node,
        unit: 'rpm-ostreed',
        text: t('If it does not advance, restart its service, which aborts it'),
      },
    ]),
  }),
  'missing-config': ({ node, subject: name }, t) => ({
    meaning: t(
      'MachineConfig {{name}} does not exist. The daemon needs both the old and the new rendered MachineConfig to update a node.',
      { name },
    ),
    steps: onNode(node, (node) => [
      {
        text: t('Check that the copy in /etc/machine-config-daemon/currentconfig on the node is {{name}}', {
          name,
        }),
        command: ocOnHost(node, 'jq', '.metadata.name', '/etc/machine-config-daemon/currentconfig'),
      },
      {
        action: 'change-configuration',
        setting: 'nodes',
        text: t(
          'Re-create MachineConfig {{name}} from that file or from a backup, without its uid and resourceVersion. It holds the pull secret, so keep the file private. The nodes then continue by themselves.',
          { name },
        ),
      },
    ]),
  }),
  'kernel-arguments': ({ node, subject }, t) => ({
    meaning: subject
      ? t('The node booted without kernel arguments that its MachineConfig lists: {{names}}.', {
          names: subject,
        })
      : t("The node's kernel arguments are not those that its MachineConfig lists."),
    steps: onNode(node, (node) => [
      ...(subject ? [readFinalizeJournal(node, t)] : []),
      {
        action: 'reboot-node',
        node,
        before: t('Add the missing kernel arguments with rpm-ostree kargs --append-if-missing'),
        kernelArguments: subject?.split(' '),
      },
    ]),
  }),
  'package-conflict': ({ node }, t) => ({
    meaning: t('A package that is added to the OS is missing from the new OS, or conflicts with it.'),
    steps: [
      ...onNode(node, (node) => [
        {
          text: t('See which packages are layered or overridden on the node'),
          command: ocOnHost(node, 'rpm-ostree', 'status', '-v'),
        },
      ]),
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
        action: 'change-configuration',
        setting: 'nodes',
        text: t(
          'Remove the extension from that MachineConfig, or a package that was added by hand with rpm-ostree uninstall. The node then runs without it.',
        ),
      },
    ],
  }),
  'runc-removed': (_, t) => ({
    meaning: t('RHEL 10 has no runc, and the nodes are configured to use it.'),
    steps: [
      {
        text: t('Find what makes runc the default runtime'),
        command: oc('get', 'containerruntimeconfigs', '-o', 'yaml'),
      },
      {
        action: 'change-configuration',
        setting: 'nodes',
        text: t(
          'Check that your workloads run with crun. Then remove defaultRuntime: runc there, and from any MachineConfig that sets it under /etc/crio/crio.conf.d.',
        ),
      },
    ],
  }),
  'host-file': ({ node, subject: file = '' }, t) => ({
    meaning: t('The node cannot use its own file {{file}}.', { file }),
    steps: onNode(node, (node) => [
      {
        text: t('Compare the mode, owner and SELinux label of the file with those on a healthy node'),
        command: ocOnHost(node, 'ls', '-ldZ', file),
      },
      {
        text: t("Look for SELinux denials and disk errors in the node's journal"),
        command: ocOnHost(node, 'journalctl', '-b', '-n', '50', '--grep', 'avc: +denied|I/O error'),
      },
      {
        action: 'repair-host',
        node,
        text: t('Restore the mode and label of the file, and correct any MachineConfig that set them.'),
      },
    ]),
  }),
} satisfies Record<string, Advise>;
