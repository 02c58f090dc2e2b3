import { durationText } from '../../cluster/format';
import { type MinuteRange, nextUpdateEstimate } from '../../update/estimate';
import { oc } from '../advice/commands';
import { type Context, type Finding, findingOf } from '../finding';
import { hasLeftNodeBehind, nodeInTwoPools } from '../rules/pool/node-in-two-pools';
import { runRule } from '../run-rule';
import type { Check, Scope } from './check';
import { impossibleBudgets } from './impossible-budgets';
import { notUpgradeable } from './not-upgradeable';
import { openAcknowledgements } from './open-acknowledgements';
import { overrides } from './overrides';
import { poolsWithoutRoom } from './pools-without-room';
import { degradedPools, pausedPools } from './troubled-pools';
import { unhealthyOperators } from './unhealthy-operators';
import { updateRisks } from './update-risks';
import { updatesNotRetrieved } from './updates-not-retrieved';
import { versionFaults } from './version-faults';

export const CHECKS: readonly Check[] = [
  unhealthyOperators,
  versionFaults,
  overrides,
  degradedPools,
  pausedPools,
  poolsWithoutRoom,
  {
    ...nodeInTwoPools,
    id: 'next-node-in-two-pools',
    scope: 'any',
    label: (t) => t('Every node has one pool'),
    gaps: ({ basicGaps }) => [...basicGaps.nodes, ...basicGaps.pools],
    needsPools: true,
    repeatsUpdateFinding: hasLeftNodeBehind,
  },
  impossibleBudgets,
  openAcknowledgements,
  notUpgradeable,
  updatesNotRetrieved,
  updateRisks,
];

/** Always given, whatever the checks find. */
export const REMINDERS = {
  duration: { id: 'next-update-duration', about: 'How long the next update is likely to take.' },
  backup: {
    id: 'next-etcd-backup',
    about: 'Nothing backs up etcd automatically. Left out on hosted clusters.',
  },
};

/** What would block or stall the next update. It never changes the verdict. */
export interface Readiness {
  state: 'ready' | 'minor-blocked' | 'not-ready' | 'unknown';
  findings: (Finding & { scope: Scope })[];
  checks: { label: string; result: 'passed' | 'found' | 'unchecked' }[];
  duration: MinuteRange;
  /** How long it would take, and the reminder to back up etcd. */
  reminders: Finding[];
}

function reminders(duration: MinuteRange, { update, t }: Context): Finding[] {
  const [likely, low, high] = [duration.likelyMinutes, duration.minMinutes, duration.maxMinutes].map(
    (minutes) => durationText(minutes, t),
  );
  const time = findingOf(REMINDERS.duration.id, {
    severity: 'info',
    title: t('The next update should take about {{likely}}', { likely }),
    detail: t("Expect {{low}} to {{high}}, going by this cluster's size and its past updates.", {
      low,
      high,
    }),
    resources: [],
    steps: [],
  });
  const master = update.nodes.find(({ controlPlane, config }) => controlPlane && config.ready);
  const command =
    master &&
    oc(
      'debug',
      '--as-root',
      `node/${master.name}`,
      '--',
      'chroot',
      '/host',
      '/usr/local/bin/cluster-backup.sh',
      '/home/core/assets/backup',
    );
  const backup = findingOf(REMINDERS.backup.id, {
    severity: 'info',
    title: t('Back up etcd before you update'),
    detail: t('Nothing backs it up automatically, and an accepted update cannot be cancelled.'),
    resources: [],
    steps: [{ text: t('Take a backup on one control plane node, and copy it off the cluster'), command }],
  });
  return update.topology === 'hosted' ? [time] : [time, backup];
}

function stateOf(findings: Readiness['findings'], checks: Readiness['checks']): Readiness['state'] {
  const blocks = (scope: Scope): boolean =>
    findings.some((finding) => finding.scope === scope && finding.severity !== 'info');
  if (blocks('any')) return 'not-ready';
  if (blocks('minor')) return 'minor-blocked';
  return checks.some(({ result }) => result === 'unchecked') ? 'unknown' : 'ready';
}

export function readinessOf(context: Context): Readiness {
  const { update, evidence, t } = context;
  const applicable = CHECKS.filter(({ needsPools }) => update.topology !== 'hosted' || !needsPools);
  const results = applicable.map((check) => ({
    check,
    found: runRule(check, context).map((finding) => ({ ...finding, scope: check.scope })),
  }));
  const findings = results.flatMap(({ found }) => found);
  const checks = results.map(({ check, found }): Readiness['checks'][number] => {
    const isMade = check.gaps(evidence).length === 0 && !found.some(({ inconclusive }) => inconclusive);
    const clear = isMade ? 'passed' : 'unchecked';
    return {
      label: check.label(t),
      result: found.some(({ inconclusive }) => !inconclusive) ? 'found' : clear,
    };
  });
  const duration = nextUpdateEstimate(update);
  return {
    state: stateOf(findings, checks),
    findings: results.flatMap(({ check, found }) => (check.repeatsUpdateFinding?.(update) ? [] : found)),
    checks,
    duration,
    reminders: reminders(duration, context),
  };
}
