// What the state of the whole cluster adds to any finding about an update.
import type { Alert } from '../cluster/objects';
import { isSameResource, operatorResource } from '../cluster/resource';
import { alertSubject, namesObject, readAlerts } from '../diagnosis/detect/alerts';
import { workloadNamespaces } from '../diagnosis/detect/operator/evidence';
import { blocksUpdate } from '../diagnosis/grade/severity';
import { uniqueBy } from '../shared/ordering';
import { sentences } from '../shared/text';
import { isApplying } from '../update/update';
import type { Context } from './actions/action';
import { oc } from './commands';
import type { Finding } from './explain';
import { jumpSentence } from './problems/request';
import { readRunbook } from './problems/target';
import { inOrder, openSupportCase, shownSteps } from './steps';

const MAX_ALERTS = 3;

const withoutChanges = (finding: Finding): Finding => ({
  ...finding,
  steps: finding.steps.filter(({ action }) => !action),
  symptoms: finding.symptoms.map(withoutChanges),
});

const hasKind = (finding: Finding, ...kinds: string[]): boolean =>
  finding.resources.some(({ kind }) => kinds.includes(kind));

/** After a rollback or a skipped version, a component may face objects of the wrong version, so no usual remedy is safe. */
function withVersionJump(finding: Finding, context: Context): Finding {
  const { update, t } = context;
  const { jump, version } = update.release;
  const isOfRelease =
    hasKind(finding, 'ClusterVersion', 'ClusterOperator', 'Deployment') && !hasKind(finding, 'Node');
  if (!jump || !isApplying(update) || !blocksUpdate(finding) || !isOfRelease) return finding;
  const text =
    jump === 'older'
      ? t('Open a support case before you change or delete anything.')
      : t(
          'Open a support case before you change or delete anything. The migrations of the skipped version have not run.',
        );
  const { steps, symptoms } = withoutChanges(finding);
  return {
    ...finding,
    detail: sentences(jumpSentence(jump, version, t), t('That may be the cause.'), finding.detail),
    steps: inOrder([
      ...steps.filter(({ isSupportCase }) => !isSupportCase),
      ...shownSteps([openSupportCase(text), { action: 'restore-etcd' }], context),
    ]),
    symptoms,
  };
}

/** It names one of the finding's objects, or has a runbook and fires in one of their namespaces. */
function isAbout(alert: Alert, { resources }: Finding, { update }: Context): boolean {
  const { namespace, severity } = alert.labels;
  if (resources.some((resource) => namesObject(alert, resource))) return true;
  if (!alert.annotations.runbook_url || (severity !== 'warning' && severity !== 'critical')) return false;
  const operators = update.operators.filter((status) =>
    resources.some((one) => isSameResource(one, operatorResource(status))),
  );
  const namespaces = [
    ...resources.flatMap((one) => one.namespace ?? []),
    ...operators.flatMap(workloadNamespaces),
  ];
  // An alert that names some other object is about that one.
  return !alertSubject(alert) && namespaces.includes(namespace ?? '');
}

/** Adds the alerts that bear on a finding, with their runbooks. They never change its severity. */
function withAlerts(finding: Finding, context: Context): Finding {
  const { t } = context;
  if (finding.severity === 'info') return finding;
  const related = readAlerts(context).items.filter((alert) => isAbout(alert, finding, context));
  const alerts = uniqueBy(related, ({ labels }) => labels.alertname).slice(0, MAX_ALERTS);
  const runbooks = alerts.flatMap((alert) => readRunbook(alert, t));
  const firing = alerts.map(({ labels, annotations }) =>
    sentences(t('Alert {{name}} is firing.', { name: labels.alertname }), annotations.description),
  );
  return {
    ...finding,
    evidence: [...finding.evidence, ...firing],
    steps: inOrder([...finding.steps, ...shownSteps(runbooks, context)]),
    symptoms: finding.symptoms.map((symptom) => withAlerts(symptom, context)),
  };
}

/** A node that is down makes its pods and their Operators look at fault, so without the nodes that blame is unproven. */
function withUnreadNodes(finding: Finding, context: Context): Finding {
  const { update, t } = context;
  const isNodeKnown = update.nodesState === 'ready' || hasKind(finding, 'Node');
  if (finding.severity === 'info' || !hasKind(finding, 'Pod', 'ClusterOperator') || isNodeKnown)
    return finding;
  const look = {
    text: t('First see that every node is ready, or have someone look who may'),
    command: oc('get', 'nodes'),
  };
  return {
    ...finding,
    detail: sentences(
      t('The nodes could not all be read, and a node that is down may be the cause.'),
      finding.detail,
    ),
    steps: [...shownSteps([look], context), ...finding.steps],
  };
}

export const withCircumstances = (finding: Finding, context: Context): Finding =>
  withUnreadNodes(withAlerts(withVersionJump(finding, context), context), context);
