import { webAddress } from '../../cluster/console-paths';
import type { Alert } from '../../cluster/objects';
import { type Resource, resourceKey, resourceOf } from '../../cluster/resource';
import { gapsIn } from '../../evidence/reader';
import { sentences } from '../../shared/format';
import { groupBy, sortedByName } from '../../shared/ordering';
import { earliest, parseTime } from '../../shared/time';
import type { Context, Draft } from '../finding';
import { subjectOf } from '../supporting-alerts';
import type { Check } from './check';

/** The warnings that `oc adm upgrade recommend` counts, besides every critical alert. */
const COUNTED = new Set([
  'PodDisruptionBudgetAtLimit',
  'KubeContainerWaiting',
  'KubeletHealthState',
  'KubeNodeNotReady',
  'KubeNodeReadinessFlapping',
  'KubeNodeUnreachable',
  'VirtHandlerDaemonSetRolloutFailing',
  'VMCannotBeEvicted',
]);
const MAX_EVIDENCE = 5;

export const isCountedAlert = ({ labels }: Alert): boolean =>
  labels.severity === 'critical' ||
  labels.openShiftUpdatePrecheck === 'true' ||
  COUNTED.has(labels.alertname ?? '');

function firing(alerts: [Alert, ...Alert[]], { t }: Context): Draft {
  const [{ labels, annotations }] = alerts;
  const name = labels.alertname ?? '';
  const resources = alerts.flatMap((alert): Resource | [] => subjectOf(alert) ?? []);
  const [subject] = resources;
  const runbook = webAddress(annotations.runbook_url);
  // A budget at its limit may block nothing, and only the budget itself tells.
  const isUnproven = name === 'PodDisruptionBudgetAtLimit';
  return {
    severity: isUnproven ? 'info' : 'warning',
    inconclusive: isUnproven,
    acceptAs: name,
    title:
      subject && alerts.length === 1
        ? t('Alert {{name}} is firing for {{kind}} {{subject}}', {
            name,
            kind: subject.kind,
            subject: subject.name,
          })
        : t('Alert {{name}} is firing', { name }),
    detail: sentences(
      annotations.summary ?? annotations.message,
      isUnproven &&
        t(
          'The PodDisruptionBudget itself could not be read. The alert also fires for some that block no drain, such as that of a database primary.',
        ),
    ),
    since: earliest(alerts.map(({ activeAt }) => parseTime(activeAt))),
    resources,
    steps: [
      ...(runbook ? [{ text: t('Read the runbook for {{name}}', { name }), url: runbook }] : []),
      {
        text: t(
          'Resolve the cause of the alert before you update. The console shows it under Observe, Alerting.',
        ),
      },
    ],
    evidence: alerts.slice(0, MAX_EVIDENCE).map((alert) => alert.annotations.description),
  };
}

export const firingAlerts: Check = {
  id: 'next-alert-firing',
  about:
    'An alert that `oc adm upgrade recommend` counts is firing. One about a PodDisruptionBudget or a virtual machine that was read is left to the drain forecast.',
  scope: 'any',
  label: (t) => t('Alerts'),
  gaps: ({ alerts }) => gapsIn(alerts),
  find(context) {
    const { alerts, forecast } = context.evidence;
    const judged = new Set(
      [
        ...forecast.budgets.items.map((budget) => resourceOf('PodDisruptionBudget', budget)),
        ...forecast.machines.map((machine) => resourceOf('VirtualMachineInstance', machine)),
      ].map(resourceKey),
    );
    const counted = sortedByName(alerts.items).filter((alert) => {
      const subject = subjectOf(alert);
      const isAboutDrains =
        subject &&
        (judged.has(resourceKey(subject)) ||
          (context.update.topology === 'single-node' && subject.kind === 'PodDisruptionBudget'));
      return isCountedAlert(alert) && !isAboutDrains;
    });
    // Each Operator or node may have its own cause, beneath which its alert is folded.
    const groups = groupBy(counted, (alert) => {
      const { kind, name } = subjectOf(alert) ?? {};
      return [alert.labels.alertname, kind === 'ClusterOperator' || kind === 'Node' ? name : ''].join();
    });
    return [...groups.values()].map((group) => firing(group, context));
  },
};
