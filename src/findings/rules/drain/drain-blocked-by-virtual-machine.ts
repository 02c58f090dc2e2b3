import { conditionIf, conditionText } from '../../../cluster/conditions';
import { consolePath } from '../../../cluster/console-paths';
import { podOwner } from '../../../cluster/pod-fault';
import { virtualMachinesIn } from '../../../cluster/queries';
import type { Resource } from '../../../cluster/resource';
import { read } from '../../../cluster/snapshot';
import { ocOn } from '../../advice/commands';
import { blockedDrain, type Blocker, drainsOf, nodesOf, unreadDrainsNote } from '../../drains';
import type { Context, Rule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { nameList, nodesPhrase, sentences } from '../../phrases';

const machineOf = ({ pod }: Blocker): Resource => ({
  kind: 'VirtualMachineInstance',
  name: podOwner(pod)?.name ?? '',
  namespace: pod.metadata.namespace,
});

/** Why the machine can neither migrate nor be stopped, in the cluster's words. */
function whyPinned(blocker: Blocker, context: Context): string | undefined {
  const { name, namespace = '' } = machineOf(blocker);
  const errors = drainsOf(context).find(({ node }) => node === blocker.node)?.errors ?? [];
  const refusal = errors.find(
    ({ pod, text }) => pod === blocker.pod.metadata.name && text.includes('not live-migratable'),
  )?.text;
  const machine = read(context.snapshot, virtualMachinesIn(namespace)).items.find(
    ({ metadata }) => metadata.name === name,
  );
  if (!machine) return refusal;
  const pinned = conditionIf(machine, 'LiveMigratable', 'False');
  const strategy = machine.spec?.evictionStrategy;
  // With no strategy of its own a machine follows the cluster's default, which shows only in what it causes.
  const isKeptBack = severityAfter(GRACE.eviction, blocker.drainSince, context.now) !== 'info';
  const mustMigrate = strategy
    ? strategy === 'LiveMigrate'
    : refusal !== undefined || blocker.budgets.length > 0 || isKeptBack;
  return pinned && mustMigrate ? conditionText(pinned) : undefined;
}

export const drainBlockedByVirtualMachine: Rule = {
  id: 'drain-blocked-by-virtual-machine',
  about: 'A virtual machine on a draining node must migrate live, and cannot.',
  find(context) {
    const { t } = context;
    const machines = drainsOf(context).flatMap(({ blockers }) =>
      blockers.filter(({ obstacle }) => obstacle === 'virtual-machine'),
    );
    const group = machines.filter((blocker) => whyPinned(blocker, context));
    const [first] = group;
    if (!first) return [];
    const machine = machineOf(first);
    const common = blockedDrain(group, 'danger', context);
    return [
      {
        ...common,
        title: t('A virtual machine that cannot migrate blocks the drain of {{nodes}}', {
          nodes: nodesPhrase(nodesOf(group), t),
        }),
        detail: sentences(
          t('Virtual machines {{names}} must migrate live to leave, and are not live-migratable.', {
            count: group.length,
            names: nameList(
              group.map((blocker) => machineOf(blocker).name),
              t,
            ),
            defaultValue_one:
              'Virtual machine {{names}} must migrate live to leave, and is not live-migratable.',
          }),
          t('Waiting will not help.'),
          unreadDrainsNote(context),
        ),
        resources: [...common.resources, ...group.map(machineOf)],
        steps: [
          {
            text: t('Read why it cannot migrate'),
            url: consolePath(machine),
            command: ocOn('describe', machine),
          },
          {
            text: t(
              'Make it migratable, or stop it, or restart it with the eviction strategy LiveMigrateIfPossible. Stopping it interrupts the guest.',
            ),
            disruptive: true,
          },
        ],
        evidence: group.map((blocker) => whyPinned(blocker, context)),
      },
    ];
  },
};
