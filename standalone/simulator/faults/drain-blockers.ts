// Pods that will not leave a draining node.
import type { NodePlan } from '../plan/plan';
import { applicationPod, atLimitAlert } from '../scene/applications';
import { EVICTION_DELAY } from '../scene/deployments';
import { type PodPlan, type Scene, workersOf } from '../scene/scene';
import { addWebhook, noEndpoints } from '../scene/webhooks';
import { NEVER, type Span } from '../spans';

export interface Blocker {
  pod: PodPlan;
  /** What else is to blame, as `Kind/name`. */
  others?: string[];
  error: string;
}

/** Leaves a pod on the node that will not go until the span ends. The drain begins with the span. */
export type Block = (scene: Scene, node: NodePlan, span: Span) => Blocker;

export const refused = ({ name, namespace }: PodPlan, why = 'global timeout reached: 1m30s'): string =>
  `error when evicting pods/"${name}" -n "${namespace}": ${why}`;

export function addPod(scene: Scene, pod: PodPlan, { until }: Span): PodPlan {
  const added = { ...pod, gone: until + 0.1 };
  scene.pods.push(added);
  return added;
}

/** A lone replica under a budget that wants it always up. */
export function impossibleBudget(scene: Scene, node: NodePlan, span: Span): Blocker {
  const owner = { apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'ledger' };
  const pod = addPod(
    scene,
    { ...applicationPod(scene, node, 'payments', 'ledger', 'ledger-0'), owner },
    span,
  );
  const { namespace, labels, created } = pod;
  scene.budgets.push({
    namespace,
    name: 'ledger',
    labels,
    limit: { minAvailable: 1 },
    pods: [pod],
    relaxed: span.until,
  });
  scene.alerts.push(atLimitAlert(namespace, 'ledger', { from: created, until: span.until }));
  return { pod, others: ['PodDisruptionBudget/ledger'], error: refused(pod) };
}

/** The other replica has been crashing for hours, so the budget does not allow this one to be evicted. */
export function spentBudget(scene: Scene, node: NodePlan, span: Span): Blocker {
  const replica = (suffix: string): PodPlan =>
    applicationPod(scene, node, 'catalog', 'web', `web-6d8f7b9c4-${suffix}`);
  const pod = addPod(scene, replica('p2c6k'), span);
  const elsewhere = workersOf(scene).findLast((other) => other !== node) ?? node;
  const problem = { from: -200, until: span.until, kind: 'crash-loop' } as const;
  const crashing = addPod(scene, { ...replica('v8m4d'), node: elsewhere, problem }, span);
  const { namespace, labels } = pod;
  const pods = [pod, crashing];
  scene.budgets.push({ namespace, name: 'web', labels, limit: { minAvailable: 1 }, pods, relaxed: pod.gone });
  return { pod, others: ['PodDisruptionBudget/web', `Pod/${crashing.name}`], error: refused(pod) };
}

export function replicasNeverReady(scene: Scene, node: NodePlan, span: Span): Blocker {
  const replica = (suffix: string): PodPlan =>
    applicationPod(scene, node, 'search', 'indexer', `indexer-6d8f7b9c4-${suffix}`);
  const evicted = span.from + EVICTION_DELAY;
  const elsewhere =
    scene.nodes.find((other) => other.roles.includes('worker') && other.done < evicted) ??
    scene.nodes.findLast((other) => other !== node && !other.windows) ??
    node;
  const pod = { ...replica('k7w2p'), gone: span.until + 0.1 };
  const pods: PodPlan[] = [
    pod,
    { ...replica('d4n8s'), gone: evicted },
    {
      ...replica('z9r5t'),
      node: elsewhere,
      created: evicted,
      ready: evicted,
      gone: elsewhere.cordoned > span.until ? elsewhere.cordoned : NEVER,
      problem: { from: evicted, until: span.until, kind: 'unschedulable' },
    },
  ];
  scene.pods.push(...pods);
  scene.budgets.push({
    namespace: 'search',
    name: 'indexer',
    labels: pod.labels,
    limit: { maxUnavailable: 1 },
    pods,
    relaxed: pod.gone,
  });
  return { pod, others: ['PodDisruptionBudget/indexer'], error: refused(pod) };
}

export function twoBudgets(scene: Scene, node: NodePlan, span: Span): Blocker {
  const pod = addPod(
    scene,
    applicationPod(scene, node, 'messaging', 'broker', 'broker-6d8f7b9c4-m3x7q'),
    span,
  );
  const budget = {
    namespace: pod.namespace,
    labels: pod.labels,
    limit: { maxUnavailable: 1 },
    pods: [pod],
    relaxed: span.until,
  };
  scene.budgets.push({ ...budget, name: 'broker' }, { ...budget, name: 'broker-chart' });
  return {
    pod,
    others: ['PodDisruptionBudget/broker', 'PodDisruptionBudget/broker-chart'],
    error: refused(
      pod,
      'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.',
    ),
  };
}

export function finalizer(scene: Scene, node: NodePlan, span: Span): Blocker {
  const archiver = applicationPod(scene, node, 'backups', 'archiver', 'archiver-6d8f7b9c4-f6h2v');
  const pod = addPod(
    scene,
    { ...archiver, evicted: span.from, finalizers: ['backups.example.com/flush'] },
    span,
  );
  return {
    pod,
    error: `error when waiting for pod "${pod.name}" in namespace "${pod.namespace}" to terminate: global timeout reached: 1m30s`,
  };
}

export function webhook(scene: Scene, node: NodePlan, span: Span): Blocker {
  const pod = addPod(scene, applicationPod(scene, node, 'streams', 'kafka', 'kafka-6d8f7b9c4-w8c4j'), span);
  return {
    pod,
    error: refused(
      pod,
      'admission webhook "evictions.streams.example.com" denied the request: the broker still leads partitions',
    ),
  };
}

/** Every eviction goes to a webhook whose pod has crashed for hours. */
export function deadEvictionWebhook(scene: Scene, node: NodePlan, span: Span): Blocker {
  const hook = {
    kind: 'ValidatingWebhookConfiguration',
    configuration: 'eviction-guard',
    name: 'evictions.guard.example.com',
    namespace: 'guard',
    service: 'eviction-guard',
    resource: 'pods/eviction',
  } as const;
  for (const backend of addWebhook(scene, hook).pods)
    backend.problem = { from: Math.max(-200, backend.created), until: span.until, kind: 'crash-loop' };
  const pod = addPod(scene, applicationPod(scene, node, 'mail', 'relay', 'relay-6d8f7b9c4-b5n9x'), span);
  return { pod, others: [`${hook.kind}/${hook.configuration}`], error: refused(pod, noEndpoints(hook)) };
}
