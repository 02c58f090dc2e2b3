// An operator's own pod is healthy, and the trouble is in something that it manages.
import { choiceAt } from '../random';
import type { NodePlan, OperatorPlan } from '../plan/plan';
import { NETWORK_DAEMON } from '../scene/daemon-sets';
import { deploymentOf, revisionsOf } from '../scene/deployments';
import { mastersOf, named, type PodPlan, type Scene, type Trouble, workersOf } from '../scene/scene';
import { installSpans } from '../scene/static-pods';
import { addWebhook } from '../scene/webhooks';
import { after, type Span } from '../spans';
import { steadyTrack } from '../track';
import { type FaultDefinition, GRACE, type Grace, LONG_AGO } from './fault';

/** By then the operator's new pod runs, and has begun on its operands. */
const UNDER_WAY = 0.5;

type Show = (scene: Scene, operator: OperatorPlan, span: Span) => string[];

const operandFault = (
  name: string,
  title: string,
  grace: Grace | null,
  operator: string,
  show: Show,
): FaultDefinition => ({
  name,
  title,
  grace,
  inject(healthy) {
    const start =
      choiceAt(named(healthy.operators, operator).runs, 1, `${operator} update`).deployed + UNDER_WAY;
    return {
      start,
      holds: { [`operator/${operator}`]: start },
      show: (scene, span) => [
        `ClusterOperator/${operator}`,
        ...show(scene, named(scene.operators, operator), span),
      ],
    };
  },
});

/** An operand's Deployment, whose new pod has a problem. Returns that pod. */
function addOperand(
  scene: Scene,
  { runs }: OperatorPlan,
  [namespace, name]: [string, string],
  hosts: NodePlan[],
  problem: Span & Trouble,
): PodPlan {
  const revisions = revisionsOf(
    scene,
    name,
    runs.map((run) => ({ ...run, deployed: problem.from })),
  );
  const deployment = deploymentOf(scene, hosts, namespace, name, revisions);
  const pod = choiceAt(
    deployment.pods.filter(({ created }) => created === problem.from),
    0,
  );
  scene.deployments.push(deployment);
  pod.problem = problem;
  return pod;
}

const crashingOperand: Show = (scene, operator, span) => {
  const problem = { ...span, kind: 'crash-loop' } as const;
  return [
    `Pod/${addOperand(scene, operator, ['openshift-apiserver', 'apiserver'], mastersOf(scene), problem).name}`,
  ];
};

const deletedClaim: Show = (scene, operator, span) => {
  const { namespace } = operator;
  const claimName = 'image-registry-storage';
  const error = `0/${scene.nodes.length} nodes are available: persistentvolumeclaim "${claimName}" is being deleted. preemption: 0/${scene.nodes.length} nodes are available: ${scene.nodes.length} Preemption is not helpful for scheduling.`;
  const problem = { ...span, kind: 'unschedulable', error } as const;
  const pod = addOperand(scene, operator, [namespace, 'image-registry'], workersOf(scene), problem);
  pod.spec = { volumes: [{ name: 'registry-storage', persistentVolumeClaim: { claimName } }] };
  scene.extras.push(
    steadyTrack(
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim', namespace, name: claimName },
      { from: scene.clock.born, until: span.until },
      {
        metadata: {
          deletionTimestamp: scene.clock.stamp(LONG_AGO),
          finalizers: ['kubernetes.io/pvc-protection'],
        },
        spec: {
          accessModes: ['ReadWriteMany'],
          resources: { requests: { storage: '100Gi' } },
          volumeName: 'registry',
        },
        status: { phase: 'Bound' },
      },
    ),
  );
  return [`Pod/${pod.name}`, `PersistentVolumeClaim/${claimName}`];
};

const diskPressure: Show = (scene, operator, span) => {
  const node = choiceAt(workersOf(scene), 1, 'worker');
  const { length } = scene.nodes;
  const error = `0/${length} nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }, ${length - 1} node(s) didn't match Pod's node affinity/selector.`;
  const problem = { ...span, kind: 'unschedulable', error } as const;
  const pod = addOperand(scene, operator, [operator.namespace, 'thanos-querier'], [node], problem);
  pod.spec = { nodeSelector: { 'kubernetes.io/hostname': node.name } };
  node.diskPressure.push(span);
  return [`Pod/${pod.name}`, `Node/${node.name}`];
};

const unappliedDaemonSet: Show = ({ daemonSets }, { degraded }, span) => {
  const { namespace, name } = named(daemonSets, NETWORK_DAEMON);
  const message = `Error while updating operator configuration: could not apply (apps/v1, Kind=DaemonSet) ${namespace}/${name}: DaemonSet.apps "${name}" is invalid: spec.template.spec.containers[0].ports[1].name: Duplicate value: "https"`;
  degraded.push({ ...span, reason: 'ApplyOperatorConfig', message });
  return [`DaemonSet/${name}`];
};

const invalidConfigMap: Show = ({ extras }, { namespace, degraded }, span) => {
  const name = 'cluster-monitoring-config';
  const message = `the monitoring configuration in ConfigMap "${namespace}/${name}" could not be parsed: error unmarshaling JSON: unknown field "prometheusK8S"`;
  degraded.push({ ...span, reason: 'InvalidConfiguration', message });
  extras.push(
    steadyTrack({ apiVersion: 'v1', kind: 'ConfigMap', namespace, name }, span, {
      data: { 'config.yaml': 'prometheusK8S: {}' },
    }),
  );
  return [`ConfigMap/${name}`];
};

const refusingWebhook: Show = (scene, { degraded }, span) => {
  const hook = {
    kind: 'ValidatingWebhookConfiguration',
    configuration: 'route-naming',
    name: 'routes.naming.example.com',
    namespace: 'naming',
    service: 'route-naming',
    group: 'route.openshift.io',
    resource: 'routes',
  } as const;
  addWebhook(scene, hook);
  const message = `DefaultRouteSyncDegraded: admission webhook "${hook.name}" denied the request: the host must begin with a team's name`;
  degraded.push({ ...span, reason: 'DefaultRouteSync_FailedDefaultRouteApply', message });
  return [`${hook.kind}/${hook.configuration}`];
};

const slowDisk: Show = (scene, { namespace, deployment, degraded }, span) => {
  const slow = choiceAt(mastersOf(scene), 0.5);
  const metrics = mastersOf(scene).map(
    (node) => `etcd-${node.name}=${node === slow ? '4.096000' : '0.006400'}`,
  );
  degraded.push({
    ...span,
    reason: 'FSyncController_EtcdDiskMetricsExceededKnownThresholds',
    message:
      'FSyncControllerDegraded: etcd disk metrics exceeded known thresholds:  fsync duration value: 4.096000, ',
  });
  named(scene.operators, 'kube-apiserver').degraded.push({
    ...span,
    reason: 'InstallerController_Error',
    message: 'InstallerControllerDegraded: etcdserver: request timed out',
  });
  scene.events.push({
    ...span,
    namespace,
    about: { apiVersion: 'apps/v1', kind: 'Deployment', name: deployment },
    type: 'Warning',
    reason: 'EtcdLeaderChangeMetrics',
    message: `Detected leader change increase of 2.5 over 5 minutes on "None"; disk metrics are: ${metrics.join()}.`,
  });
  return [];
};

const oldDegraded: Show = (_, { degraded }, { until }) => {
  const message = 'SyncDegraded: the custom logo could not be read: context canceled';
  degraded.push({ from: LONG_AGO, until, reason: 'Sync_Failed', message });
  return [];
};

/** The condition belongs to a controller that the new release no longer has. */
const leftoverCondition: Show = (scene, { namespace, unavailable }, span) => {
  const name = 'vsphere-problem-detector-operator';
  scene.deployments.push(
    deploymentOf(scene, mastersOf(scene), namespace, name, revisionsOf(scene, name, [])),
  );
  const controller = 'VSphereProblemDetectorDeploymentController';
  const message = `${controller}Available: Waiting for Deployment`;
  unavailable.push({ ...span, reason: `${controller}_Deploying`, message });
  return [];
};

const crashingStaticPod: FaultDefinition = {
  name: 'static-pod-crash-loop',
  title: "One API server's new revision crash-loops",
  grace: GRACE.failure,
  inject(healthy, at) {
    const name = 'kube-apiserver';
    const node = choiceAt(mastersOf(healthy), at, 'control plane node').name;
    // By then the node's installer has ended.
    const start = choiceAt(installSpans(healthy, named(healthy.operators, name)), at).from + 1;
    return {
      start,
      holds: { [`operator/${name}`]: start },
      show(scene, span) {
        const pod = `${name}-${node}`;
        const revisions = scene.pods.filter((one) => one.name === pod);
        const error =
          'open /etc/kubernetes/static-pod-resources/configmaps/config/config.yaml: no such file or directory';
        choiceAt(revisions, 0).gone = start;
        Object.assign(choiceAt(revisions, 1), {
          created: start,
          ready: start,
          problem: { ...span, kind: 'crash-loop', error },
        } satisfies Partial<PodPlan>);
        const guard = scene.pods.find((one) => one.name === `${name}-guard-${node}`);
        if (guard) guard.problem = { ...span, kind: 'never-ready' };
        named(scene.operators, name).degraded.push({
          ...after(10, span),
          reason: 'StaticPods_Error',
          message: `StaticPodsDegraded: pod/${pod} container "${name}" is waiting: CrashLoopBackOff: back-off 5m0s restarting failed container=${name} pod=${pod}_openshift-${name}`,
        });
        return [`ClusterOperator/${name}`, `Pod/${pod}`];
      },
    };
  },
};

// prettier-ignore
export const OPERAND_FAULTS: FaultDefinition[] = [
  operandFault('operand-crash-loop', 'An operator reports the new version while its operand crashes', GRACE.failure, 'openshift-apiserver', crashingOperand),
  operandFault('claim-deleted', "An operand's claim is being deleted", null, 'image-registry', deletedClaim),
  operandFault('disk-pressure', "An operand's only node is short of disk", null, 'monitoring', diskPressure),
  operandFault('daemon-set-invalid', 'An operator cannot apply a DaemonSet', GRACE.degraded, 'network', unappliedDaemonSet),
  operandFault('config-map-invalid', 'An operator cannot read its ConfigMap', GRACE.degraded, 'monitoring', invalidConfigMap),
  operandFault('operand-refused', 'A webhook refuses what an operator applies', GRACE.degraded, 'console', refusingWebhook),
  operandFault('etcd-slow-disk', "One control plane node's disk is too slow for etcd", GRACE.degraded, 'etcd', slowDisk),
  { ...operandFault('stale-degraded', 'An operator has been degraded for days', GRACE.degraded, 'console', oldDegraded), preexisting: true },
  operandFault('leftover-condition', 'An operator waits for a Deployment that has long been available', GRACE.unavailable, 'storage', leftoverCondition),
  crashingStaticPod,
];
