import { webAddress } from '../cluster/console-paths';
import type { Alert } from '../cluster/objects';
import { sortedByName, unique } from '../cluster/ordering';
import type { Resource } from '../cluster/resource';
import type { Context, Finding } from './finding';

const MAX_ALERTS = 3;

function isAbout({ labels }: Alert, { kind, name, namespace }: Resource): boolean {
  const alert = labels.alertname ?? '';
  switch (kind) {
    case 'ClusterOperator':
      return alert.startsWith('ClusterOperator') && labels.name === name;
    case 'Node':
      return /^(MC[CD]|KubeNode|Kubelet)/.test(alert) && (labels.exported_node ?? labels.node) === name;
    case 'Pod':
      return /^Kube(Pod|Container)/.test(alert) && labels.namespace === namespace && labels.pod === name;
    case 'PodDisruptionBudget':
      return labels.namespace === namespace && labels.poddisruptionbudget === name;
    case 'VirtualMachineInstance':
      return alert === 'VMCannotBeEvicted' && labels.namespace === namespace && labels.name === name;
    case 'Deployment':
      return alert === 'ClusterVersionOperatorDown' && name === 'cluster-version-operator';
    default:
      return false;
  }
}

/** Adds the alerts that fire for a finding's own objects, with their runbooks. They never change its severity. */
export function withAlerts(finding: Finding, context: Context): Finding {
  const { evidence, t } = context;
  if (finding.severity === 'info') return finding;
  const related = sortedByName(
    evidence.alerts.items.filter((alert) => finding.resources.some((resource) => isAbout(alert, resource))),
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
