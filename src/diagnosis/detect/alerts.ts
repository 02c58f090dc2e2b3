import { conditionOf } from '../../cluster/conditions';
import type { Alert } from '../../cluster/objects';
import { ALERTS, VERSION_OPERATOR_NAMESPACE } from '../../cluster/queries';
import { isSameResource, type Resource, resourceKey, resourceOf } from '../../cluster/resource';
import { isPlatformNamespace } from '../../cluster/safeguards';
import { hasLasted, parseTime, type Time } from '../../shared/time';
import { isMoving, type NodeStatus } from '../../update/update';
import { isPreflight, missingIn, type QueryResult, readOnce } from '../reader';
import { possibleSymptom } from './detector';
import { readForecast, readVirtualMachines } from './drain/forecast';
import { notableNodes } from './node/evidence';
import { readOperators } from './operator/evidence';

/** The alerts about an update fire no sooner than this. */
const FIRST_ALERT_MINUTES = 5;

/** The warnings that `oc adm upgrade recommend` counts, besides every critical alert. */
const COUNTED = new Set<string | undefined>([
  'PodDisruptionBudgetAtLimit',
  'KubeContainerWaiting',
  'KubeletHealthState',
  'KubeNodeNotReady',
  'KubeNodeReadinessFlapping',
  'KubeNodeUnreachable',
  'VirtHandlerDaemonSetRolloutFailing',
  'VMCannotBeEvicted',
]);

const LABELS: Partial<Record<string, string>> = {
  Job: 'job_name',
  MachineConfigPool: 'pool',
  APIService: 'name',
};

export const isCountedAlert = ({ labels }: Alert): boolean =>
  labels.severity === 'critical' ||
  labels.openShiftUpdatePrecheck === 'true' ||
  COUNTED.has(labels.alertname);

/** From a team's own rule. A must-gather's alerts do not name their Prometheus, so there the namespace tells. */
export function isOfApplication(alert: Alert): boolean {
  const { prometheus, namespace, openshift_io_alert_source: source, openShiftUpdatePrecheck } = alert.labels;
  if (source === 'platform' || openShiftUpdatePrecheck === 'true') return false;
  if (prometheus) return prometheus.startsWith('openshift-user-workload-monitoring/');
  return (
    !alertSubject(alert) && !isPlatformNamespace(namespace) && !/^(kube-.*|default|)$/.test(namespace ?? '')
  );
}

/** An alert that names no object, and says only that something in its namespace is down. */
export const reportsOutage = (alert: Alert): boolean =>
  !alertSubject(alert) &&
  /Down|Unavailable|Degraded|Unhealthy|Error|Fail|Abnormal|Missing|Absent|Insufficient|Quorum|NotResponding|No(Leader|Ready|Running)/.test(
    alert.labels.alertname ?? '',
  );

/** The object that an alert's labels name, for the alerts that bear on an update. */
export function alertSubject({ labels }: Alert): Resource | undefined {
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

/** kube-state-metrics labels an alert with its object's kind in lower case. */
export function namesObject(alert: Alert, object: Resource): boolean {
  const { labels } = alert;
  const label = LABELS[object.kind] ?? object.kind.toLowerCase();
  const isLabelled =
    labels[label] === object.name && (!object.namespace || object.namespace === labels.namespace);
  return isLabelled || isSameResource(alertSubject(alert), object);
}

/** Prometheus is asked only before an update, and while something in one looks wrong. */
export const readAlerts = readOnce((reader): QueryResult<Alert> => {
  const { update, now } = reader;
  const isOld = (since: Time): boolean => hasLasted(since, FIRST_ALERT_MINUTES, now);
  const looksWrong = (node: NodeStatus): boolean =>
    node.phase === 'failed' ||
    (!node.config.ready && isOld(node.config.readyChangedAt)) ||
    (isMoving(node) && isOld(node.since));
  const isWanted =
    isPreflight(reader) ||
    update.request?.refusal !== undefined ||
    (conditionOf(update.version, 'Failing')?.status ?? 'False') !== 'False' ||
    update.operators.some(({ unhealthySince }) => isOld(unhealthySince)) ||
    [...readOperators(reader).values()].some(({ faults }) => faults.some(({ since }) => isOld(since))) ||
    notableNodes(reader).some(looksWrong);
  return reader.ask(ALERTS, isWanted);
});

export const countedAlerts = possibleSymptom<{ alert: Alert; subject?: Resource }>('health', (context) => {
  const alerts = readAlerts(context);
  context.require(missingIn(alerts));
  // The drain forecast judges these better than an alert does.
  const judged = new Set(
    [readForecast(context).budgets, readVirtualMachines(context)].flatMap(({ query, items }) =>
      items.map((item) => resourceKey(resourceOf(query.kind, item))),
    ),
  );
  return alerts.items.filter(isCountedAlert).flatMap((alert) => {
    const [name = '', about] = [alert.labels.alertname, alertSubject(alert)];
    const isUndrained = context.update.topology === 'single-node' && about?.kind === 'PodDisruptionBudget';
    if (isUndrained || (about && judged.has(resourceKey(about)))) return [];
    return {
      object: about ?? { kind: 'Alert', name },
      since: parseTime(alert.activeAt),
      evidence: [alert.annotations.description],
      listedWith: name,
      acceptAs: name,
      alert,
      subject: about,
    };
  });
});
