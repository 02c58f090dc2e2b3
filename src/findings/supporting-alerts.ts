import { webAddress } from '../cluster/console-paths';
import type { Alert } from '../cluster/objects';
import { VERSION_OPERATOR_NAMESPACE } from '../cluster/queries';
import { type Resource, resourceKey } from '../cluster/resource';
import { sortedByName, unique } from '../shared/ordering';
import type { Context, Finding } from './finding';

const MAX_ALERTS = 3;

/** The object that an alert's labels name, for the alerts that bear on an update. */
export function subjectOf({ labels }: Alert): Resource | undefined {
  const { alertname: alert = '', namespace } = labels;
  const named = (kind: string, name: string | undefined, more = {}): Resource | undefined =>
    name ? { kind, name, ...more } : undefined;
  if (alert === 'ClusterVersionOperatorDown')
    return named('Deployment', 'cluster-version-operator', { namespace: VERSION_OPERATOR_NAMESPACE });
  if (alert.startsWith('ClusterOperator')) return named('ClusterOperator', labels.name);
  if (/^(MC[CD]|KubeNode|Kubelet)/.test(alert)) return named('Node', labels.exported_node ?? labels.node);
  if (/^Kube(Pod|Container)/.test(alert)) return named('Pod', labels.pod, { namespace });
  if (alert === 'VMCannotBeEvicted') return named('VirtualMachineInstance', labels.name, { namespace });
  return named('PodDisruptionBudget', labels.poddisruptionbudget, { namespace });
}

/** Adds the alerts that fire for a finding's own objects, with their runbooks. They never change its severity. */
export function withAlerts(finding: Finding, context: Context): Finding {
  const { evidence, t } = context;
  if (finding.severity === 'info') return finding;
  const own = new Set(finding.resources.map(resourceKey));
  const related = sortedByName(
    evidence.alerts.items.filter((alert) => {
      const subject = subjectOf(alert);
      return subject !== undefined && own.has(resourceKey(subject));
    }),
  );
  const names = unique(related.map(({ labels }) => labels.alertname)).slice(0, MAX_ALERTS);
  const runbooks = names.flatMap((name) => {
    const url = webAddress(related.find(({ labels }) => labels.alertname === name)?.annotations.runbook_url);
    return url ? [{ text: t('Read the runbook for {{name}}', { name }), url }] : [];
  });
  return {
    ...finding,
    evidence: [...finding.evidence, ...names.map((name) => t('Alert {{name}} is firing.', { name }))],
    steps: [...finding.steps, ...runbooks],
    symptoms: finding.symptoms.map((symptom) => withAlerts(symptom, context)),
  };
}
