import { consolePath } from '../../../cluster/console-paths';
import { resourceOf } from '../../../cluster/resource';
import type { MigrationEvidence } from '../../../evidence/migrations';
import { sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { earliest, latest, parseTime, type Time } from '../../../shared/time';
import type { Translate } from '../../../shared/translate';
import { ocOn } from '../../advice/commands';
import { podFaultDetail, podFaultEvidence, podFaultSteps } from '../../advice/pods';
import { defineRule, gravest, type Severity, type Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';
import { blockedDrain, nodesOf, virtualMachineOf } from './blocked-drain';

/** One failure is often followed by a migration that works. */
const REPEATED = 2;

/** KubeVirt replaces a target pod that does not start, and keeps only the last few migrations, so neither dates a repeated failure. */
function failingSince({ blocker, target, failed }: MigrationEvidence): Time {
  if (failed.length < (target ? 1 : REPEATED)) return target && latest([target.since, blocker.drainSince]);
  return blocker.drainSince ?? earliest(failed.map(({ metadata }) => parseTime(metadata.creationTimestamp)));
}

function stepsOf({ blocker, target, failed }: MigrationEvidence, t: Translate): Step[] {
  const machine = virtualMachineOf(blocker);
  const stop: Step = {
    action: 'interrupt-workload',
    text: t(
      'With its owner, stop virtual machine {{name}} until its node is back. The guest is down meanwhile.',
      { name: machine.name },
    ),

    alternative: true,
  };
  if (target?.type === 'unschedulable') {
    const pod = resourceOf('Pod', target.pod);
    return [
      {
        text: t('Read why no node fits the target pod'),
        url: consolePath(pod),
        command: ocOn('describe', pod),
      },
      {
        action: 'change-infrastructure',
        text: t(
          'Give the virtual machine a second node that matches its node selector, affinity and CPU model, and has room for it. The migration is then tried again.',
        ),
      },
      stop,
    ];
  }
  if (target) return [...podFaultSteps(target, t), stop];
  const migrations = failed
    .slice(-1)
    .map((migration) => resourceOf('VirtualMachineInstanceMigration', migration));
  return [
    ...migrations.map((migration) => ({
      text: t('Read why the migration failed, and remove that cause'),
      url: consolePath(migration),
      command: ocOn('describe', migration),
    })),
    stop,
  ];
}

export const drainWaitsForMigration = defineRule({
  id: 'drain-waits-for-migration',
  about:
    'A virtual machine on a draining node can migrate, but its target pod does not start or its migrations keep failing.',
  find(context) {
    const { evidence, now, t } = context;
    const severityOf = (migration: MigrationEvidence): Severity =>
      severityAfter(GRACE.drain, failingSince(migration), now);
    const stalled = evidence.migrations.filter((migration) => severityOf(migration) !== 'info');
    return [...groupBy(stalled, ({ target }) => target?.type).values()].map((group) => {
      const [first] = group;
      const { target, failed } = first;
      const blockers = group.map(({ blocker }) => blocker);
      const machines = blockers.map(virtualMachineOf);
      const common = blockedDrain(blockers, gravest(group.map(severityOf)), context);
      return {
        ...common,
        title: t('The migration of {{machines}} fails, and blocks the drain of {{nodes}}', {
          machines: shortListOf(machines, t),
          nodes: shortListOf(nodesOf(blockers), t),
        }),
        detail: sentences(
          t('A virtual machine has to migrate live before its node can drain.'),
          failed.length > 0 &&
            t('{{count}} migrations have failed.', {
              count: failed.length,
              defaultValue_one: '{{count}} migration has failed.',
            }),
          target && podFaultDetail(target, t),
        ),
        resources: [
          ...common.resources,
          ...machines,
          ...group.flatMap((one) => (one.target ? [resourceOf('Pod', one.target.pod)] : [])),
        ],
        steps: stepsOf(first, t),
        evidence: [
          ...(target ? podFaultEvidence(target) : []),
          ...failed.map(({ status }) => status?.migrationState?.failureReason),
        ],
      };
    });
  },
});
