import { conditionIf, conditionText } from '../../../cluster/conditions';
import type { Blocker } from '../../../evidence/drains';
import { nameList, sentences } from '../../../shared/format';
import { unmigratableMachineSteps } from '../../advice/virtual-machines';
import { type Context, defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';
import { blockedDrain, nodesOf, virtualMachineOf } from './blocked-drain';

/** Why the machine can neither migrate nor be stopped, in the cluster's words. */
function whyNotMigratable(blocker: Blocker, context: Context): string | undefined {
  const errors = context.evidence.drains.find(({ node }) => node === blocker.node)?.errors ?? [];
  const refusal = errors.find(
    ({ pod, text }) => pod === blocker.pod.metadata.name && text.includes('not live-migratable'),
  )?.text;
  const machine = blocker.virtualMachine;
  if (!machine) return refusal;
  const notMigratable = conditionIf(machine, 'LiveMigratable', 'False');
  const strategy = machine.spec?.evictionStrategy;
  // With no strategy of its own a machine follows the cluster's default, which shows only in what it causes.
  const isKeptBack = severityAfter(GRACE.eviction, blocker.drainSince, context.now) !== 'info';
  const mustMigrate = strategy
    ? strategy === 'LiveMigrate'
    : refusal !== undefined || blocker.budgets.length > 0 || isKeptBack;
  return notMigratable && mustMigrate ? conditionText(notMigratable) : undefined;
}

export const drainBlockedByVirtualMachine = defineRule({
  id: 'drain-blocked-by-virtual-machine',
  about: 'A virtual machine on a draining node must migrate live, and cannot.',
  find(context) {
    const { t } = context;
    const machines = context.evidence.drains.flatMap(({ blockers }) =>
      blockers.filter(({ obstacle }) => obstacle === 'virtual-machine'),
    );
    const group = machines.filter((blocker) => whyNotMigratable(blocker, context));
    const [first] = group;
    if (!first) return [];
    const machine = virtualMachineOf(first);
    const common = blockedDrain(group, 'danger', context);
    return [
      {
        ...common,
        title: t('A virtual machine that cannot migrate blocks the drain of {{nodes}}', {
          nodes: shortListOf(nodesOf(group), t),
        }),
        detail: sentences(
          t('Virtual machines {{names}} must migrate live to leave, and are not live-migratable.', {
            count: group.length,
            names: nameList(
              group.map((blocker) => virtualMachineOf(blocker).name),
              t,
            ),
            defaultValue_one:
              'Virtual machine {{names}} must migrate live to leave, and is not live-migratable.',
          }),
          t('Waiting will not help.'),
        ),
        resources: [...common.resources, ...group.map(virtualMachineOf)],
        steps: unmigratableMachineSteps(machine, t),
        evidence: group.map((blocker) => whyNotMigratable(blocker, context)),
      },
    ];
  },
});
