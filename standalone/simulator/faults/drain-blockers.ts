// Pods that will not leave a draining node.
import type { NodePlan } from '../plan/plan';
import { addImpossibleBudget, applicationPod } from '../scene/applications';
import { EVICTION_DELAY } from '../scene/deployments';
import type { PodPlan, Scene } from '../scene/scene';
import { NEVER, type Span } from '../spans';

export interface Blocker {
  pod: PodPlan;
  /** What else is to blame, as `Kind/name`. */
  others?: string[];
  error: string;
}

const refused = ({ name, namespace }: PodPlan, why = 'global timeout reached: 1m30s'): string =>
  `error when evicting pods/"${name}" -n "${namespace}": ${why}`;

function addPod(scene: Scene, pod: PodPlan, { until }: Span): PodPlan {
  const added = { ...pod, gone: until + 0.1 };
  scene.pods.push(added);
  return added;
}

export function impossibleBudget(scene: Scene, node: NodePlan, { until }: Span): Blocker {
  const pod = addImpossibleBudget(scene, node, until);
  scene.alerts.push({
    from: pod.created + 60,
    until,
    labels: {
      alertname: 'PodDisruptionBudgetAtLimit',
      severity: 'warning',
      namespace: pod.namespace,
      poddisruptionbudget: 'ledger',
    },
    summary: 'The pod disruption budget is preventing further disruption to pods.',
    runbook: 'cluster-kube-controller-manager-operator/PodDisruptionBudgetAtLimit',
  });
  return { pod, others: ['PodDisruptionBudget/ledger'], error: refused(pod) };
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

export function virtualMachine(scene: Scene, node: NodePlan, span: Span): Blocker {
  const [namespace, name] = ['machines', 'billing-db'];
  const owner = { apiVersion: 'kubevirt.io/v1', kind: 'VirtualMachineInstance', name } as const;
  const launcher = applicationPod(scene, node, namespace, 'compute', `virt-launcher-${name}-t5b9n`);
  const pod = addPod(
    scene,
    { ...launcher, owner, labels: { 'kubevirt.io': 'virt-launcher', 'vm.kubevirt.io/name': name } },
    span,
  );
  const migratable = {
    type: 'LiveMigratable',
    status: 'False',
    reason: 'DisksNotLiveMigratable',
    message: `cannot migrate VMI: PVC ${name}-disk is not shared, live migration requires that all PVCs must be shared (using ReadWriteMany access mode)`,
    lastTransitionTime: null,
  };
  scene.extras.push({
    ...owner,
    namespace,
    created: pod.created,
    deleted: span.until,
    moments: () => [],
    bodyAt: () => ({
      spec: { evictionStrategy: 'LiveMigrate', domain: { devices: {} } },
      status: { phase: 'Running', nodeName: node.name, conditions: [migratable] },
    }),
  });
  return {
    pod,
    others: [`VirtualMachineInstance/${name}`],
    error: refused(
      pod,
      `admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request: VMI ${name} is configured with an eviction strategy but is not live-migratable`,
    ),
  };
}
