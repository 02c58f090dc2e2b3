import type { AlertPlan, Scene } from '../scene/scene';
import { after, merged, NEVER } from '../spans';
import type { Track } from '../track';
import { allPods } from './pods';

const RUNBOOKS = 'https://github.com/openshift/runbooks/blob/master/alerts';

const unrelatedAlerts = ({ clock, random }: Scene): AlertPlan[] => [
  {
    from: clock.settled,
    until: NEVER,
    labels: { alertname: 'Watchdog', severity: 'none' },
    summary: 'An alert that always fires, to show that alerting works.',
  },
  {
    from: clock.settled,
    until: NEVER,
    labels: {
      alertname: 'AlertmanagerReceiversNotConfigured',
      severity: 'warning',
      namespace: 'openshift-monitoring',
    },
    summary: 'Alerts are not sent anywhere.',
  },
  {
    from: random.between('job', 10, 50),
    until: NEVER,
    labels: {
      alertname: 'KubeJobFailed',
      severity: 'warning',
      namespace: 'reports',
      job_name: 'nightly-export',
    },
    summary: 'Job failed to complete.',
  },
];

const operatorAlerts = ({ operators, settings }: Scene): AlertPlan[] =>
  (settings.kind === 'install' ? [] : operators).flatMap(({ name, unavailable, degraded }) => [
    ...merged(unavailable).map((span) => ({
      ...after(10, span),
      labels: { alertname: 'ClusterOperatorDown', severity: 'critical', name },
      summary: 'Cluster operator has not been available for 10 minutes.',
      runbook: 'cluster-monitoring-operator/ClusterOperatorDown',
    })),
    ...merged(degraded).map((span) => ({
      ...after(30, span),
      labels: { alertname: 'ClusterOperatorDegraded', severity: 'warning', name },
      summary: 'Cluster operator has been degraded for 30 minutes.',
      runbook: 'cluster-monitoring-operator/ClusterOperatorDegraded',
    })),
  ]);

const nodeAlerts = ({ nodes }: Scene): AlertPlan[] =>
  nodes.flatMap(({ name, notReady }) =>
    notReady.map((span) => ({
      ...after(15, span),
      labels: { alertname: 'KubeNodeNotReady', severity: 'warning', node: name },
      summary: 'Node is not ready.',
      runbook: 'cluster-monitoring-operator/KubeNodeNotReady',
    })),
  );

const podAlerts = (scene: Scene): AlertPlan[] =>
  allPods(scene).flatMap(({ namespace, name, problem }) => {
    if (!problem) return [];
    const labels = { severity: 'warning', namespace, pod: name };
    const alert =
      problem.kind === 'crash-loop'
        ? { labels: { alertname: 'KubePodCrashLooping', ...labels }, summary: 'Pod is crash looping.' }
        : {
            labels: { alertname: 'KubePodNotReady', ...labels },
            summary: 'Pod has been in a non-ready state for more than 15 minutes.',
            runbook: 'cluster-monitoring-operator/KubePodNotReady',
          };
    return [{ ...after(15, problem), ...alert }];
  });

const alertTrack = ({ clock }: Scene, { from, until, labels, summary, runbook }: AlertPlan): Track => ({
  apiVersion: 'update-status-plugin/v1',
  kind: 'Alert',
  name: Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(','),
  created: from,
  deleted: until,
  moments: () => [],
  bodyAt: () => ({
    labels,
    annotations: { summary, ...(runbook && { runbook_url: `${RUNBOOKS}/${runbook}.md` }) },
    activeAt: clock.stamp(from),
  }),
});

export const alertTracks = (scene: Scene): Track[] =>
  [
    ...unrelatedAlerts(scene),
    ...operatorAlerts(scene),
    ...nodeAlerts(scene),
    ...podAlerts(scene),
    ...scene.alerts,
  ]
    .filter(({ from, until }) => from < until)
    .map((alert) => alertTrack(scene, alert));
