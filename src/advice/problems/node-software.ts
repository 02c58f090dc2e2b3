// What the nodes' new OS, and their reboot into it, will cost.
import { readAddOnObjects } from '../../diagnosis/detect/add-on/installed';
import { nameList, sentences } from '../../shared/text';
import { ocColumns } from '../commands';
import { changeNodeConfig, changeObject, interrupt, lookAt } from '../steps';
import type { Advice, Checks } from './advice';

export const NODE_SOFTWARE_ADVICE = {
  'next-os-image-pinned'({ config: name, image }, { all, t }) {
    const pools = nameList(
      all.map(({ pool }) => pool),
      t,
    );
    return {
      title: name
        ? t('MachineConfig {{name}} pins the OS image of MachineConfigPool {{pools}}', { name, pools })
        : t('A MachineConfig pins the OS image of MachineConfigPool {{pools}}', { pools }),
      detail: t(
        'Its osImageURL is {{image}}. The update will report success, but these nodes keep that OS and its kubelet under the new configuration.',
        { image },
      ),
      steps: [
        {
          text: t('See which MachineConfigs set an image'),
          command: ocColumns('machineconfigs', 'IMAGE:.spec.osImageURL'),
        },
        changeNodeConfig(
          t(
            'If the new release has what the image adds, delete the MachineConfig, or only its osImageURL if it sets more. Otherwise build the image again on the new release, and set it once the control plane is updated. Either reboots each node.',
          ),
        ),
      ],
    };
  },

  'next-kernel-module': ({ object, nodes, kernels, laterKernels }, { t }) => ({
    title: t('Kernel module {{name}} is tied to particular kernels', { name: object.name }),
    detail: sentences(
      t(
        'None of its kernelMappings follows a new kernel, so it may not load on {{nodes}} after the update.',
        { nodes: nameList(nodes, t) },
      ),
      kernels.length > 0 && t('Kernel today: {{names}}.', { names: nameList(kernels, t) }),
      laterKernels.length > 0 &&
        t("It also maps {{names}}. Check that this is the new release's kernel.", {
          names: nameList(laterKernels, t),
        }),
    ),
    steps: [
      lookAt(object, t),
      changeObject(
        t(
          "Add a mapping with an image or a build for the new release's kernel, and test it with a PreflightValidationOCP.",
        ),
      ),
    ],
  }),

  'next-single-node': ({ object: { name }, virtualMachines }, { t }) => ({
    title: t('Everything on {{name}} goes down during the update', { name }),
    detail: sentences(
      t(
        'A single node reboots without a drain. The API, the console, every application and any virtual machines are down until it is back, whatever their PodDisruptionBudgets say.',
      ),
      virtualMachines.length > 0 &&
        t('Running virtual machines: {{names}}.', { names: nameList(virtualMachines, t) }),
    ),
    steps: [
      interrupt(
        t('Plan for the outage, and first stop any virtual machine or database that needs a clean shutdown.'),
      ),
    ],
  }),
} satisfies Advice;

export const NODE_SOFTWARE_CHECKS: Checks = {
  /** A MachineConfig sets `osImageURL`, so the update leaves the OS of its nodes behind. */
  'next-os-image-pinned': {
    label: (t) => t('Pinned OS images'),
    lists: ['MachineConfigPool'],
    whyNotApplicable: ({ update, t }) =>
      update.topology === 'hosted' && t('A hosted cluster has no MachineConfigs.'),
  },
  /** A Module of Kernel Module Management has images only for particular kernels. */
  'next-kernel-module': {
    label: (t) => t('Kernel modules'),
    lists: ['Node'],
    whyNotApplicable: (context) =>
      readAddOnObjects('Module', context).isAbsent &&
      context.t('No sign of Kernel Module Management was found.'),
  },
  /** Always a note: everything on a single node goes down when it reboots. */
  'next-single-node': {
    scope: 'note',
    label: (t) => t('Outage of a single node'),
    whyNotApplicable: ({ update, t }) =>
      update.topology !== 'single-node' && t('It applies only to a single node.'),
  },
};
