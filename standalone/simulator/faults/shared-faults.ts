// One fault that stops several operators of a run level.
import { choiceAt } from '../random';
import { connectivityCheckTracks } from '../objects/connectivity-checks';
import { poolOf } from '../plan/fleet';
import type { NodePlan, OperatorPlan } from '../plan/plan';
import { componentImage } from '../releases';
import { NETWORK_DAEMON } from '../scene/daemon-sets';
import { deploymentOf, revisionsOf } from '../scene/deployments';
import { mastersOf, named, operatorsNamed, type Scene } from '../scene/scene';
import { covers, NEVER, type Span } from '../spans';
import { type FaultDefinition, GRACE, type Grace } from './fault';
import { breakNewPod } from './operator-faults';

type Show = (scene: Scene, operators: OperatorPlan[], span: Span, at: number) => string[];

/** Holds operators of one run level from the moment that their new pods are made. */
export const sharedFault = (
  name: string,
  title: string,
  grace: Grace | null,
  victims: string[],
  show: Show,
): FaultDefinition => ({
  name,
  title,
  grace,
  inject(healthy, at) {
    const start = choiceAt(
      choiceAt(operatorsNamed(healthy, victims), 0, 'such operator').runs,
      1,
      'update',
    ).deployed;
    return {
      start,
      holds: Object.fromEntries(victims.map((victim) => [`operator/${victim}`, start])),
      show: (scene, span) => show(scene, operatorsNamed(scene, victims), span, at),
    };
  },
});

export const NEIGHBOURS = ['insights', 'marketplace', 'storage'];

/** Their new pods all land on one node, where no sandbox can be made. */
function failSandboxes(
  scene: Scene,
  operators: OperatorPlan[],
  span: Span,
  at: number,
  error: string,
): NodePlan {
  const node = choiceAt(mastersOf(scene), at, 'control plane node');
  for (const operator of operators)
    breakNewPod(scene, operator, span, { kind: 'creating', error }).node = node;
  return node;
}

const brokenRuntime: Show = (...args) => {
  const error =
    'rpc error: code = Unknown desc = error creating pod sandbox: mkdir /var/lib/containers/storage/overlay: read-only file system';
  return [`Node/${failSandboxes(...args, error).name}`];
};

const brokenPodNetwork: Show = (scene, operators, span, at) => {
  const error =
    'rpc error: code = Unknown desc = failed to create pod network sandbox: error adding pod to CNI network "multus-cni-network": plugin type="multus-shim" name="multus-cni-network" failed (add): dial unix /var/run/ovn-kubernetes/cni//ovn-cni-server.sock: connect: connection refused';
  const node = failSandboxes(scene, operators, span, at, error);
  const pods = named(scene.daemonSets, NETWORK_DAEMON).pods.filter(
    (pod) => pod.node === node && covers({ from: pod.created, until: pod.gone }, span.from),
  );
  for (const pod of pods) pod.problem = { ...span, kind: 'crash-loop' };
  return [`Node/${node.name}`, ...pods.map(({ name }) => `Pod/${name}`)];
};

const brokenDns: Show = (scene, operators, span) => {
  for (const { name, degraded } of operators) {
    const message = `SyncDegraded: Get "https://${name}.apps.example.com/healthz": dial tcp: lookup ${name}.apps.example.com on 172.30.0.10:53: server misbehaving`;
    degraded.push({ ...span, reason: 'Sync_FailedGet', message });
  }
  named(scene.operators, 'dns').degraded.push({
    ...span,
    reason: 'DNSDegraded',
    message: 'DNS default is degraded',
  });
  const name = 'dns-default';
  const labels = { 'dns.operator.openshift.io/daemonset-dns': 'default' };
  const image = componentImage(scene.origin, 'coredns');
  const { settled } = scene.clock;
  const daemonSet = { namespace: 'openshift-dns', name, labels };
  const pods = scene.nodes.map((node) => ({
    ...daemonSet,
    name: `${name}-${scene.random.hex(node.name, 5)}`,
    container: 'dns',
    image,
    node,
    owner: { apiVersion: 'apps/v1', kind: 'DaemonSet', name },
    created: settled,
    ready: settled,
    gone: NEVER,
    problem: {
      ...span,
      kind: 'crash-loop',
      error: 'plugin/forward: not an IP address or file: "dns.corp"',
    } as const,
  }));
  scene.daemonSets.push({ ...daemonSet, revisions: [{ from: settled, image }], pods });
  return ['ClusterOperator/dns'];
};

const UNANSWERED = 'the server is currently unable to handle the request';
const AGGREGATED_APIS = [
  { name: 'authentication', group: 'oauth', namespace: 'openshift-oauth-apiserver' },
  { name: 'openshift-apiserver', group: 'route', namespace: 'openshift-apiserver' },
];
const NEED_ROUTES = ['console', 'monitoring'];

/** The API server cannot reach the aggregated APIs on other nodes, though every pod is Ready. */
const droppedTraffic: Show = (scene, operators, span) => {
  for (const { name, group, namespace } of AGGREGATED_APIS) {
    const revisions = revisionsOf(scene, name, []);
    scene.deployments.push(deploymentOf(scene, mastersOf(scene), namespace, 'apiserver', revisions));
    const message = `APIServicesAvailable: "${group}.openshift.io.v1" is not ready: an attempt failed with statusCode = 503, err = ${UNANSWERED}`;
    named(operators, name).unavailable.push({ ...span, reason: 'APIServices_Error', message });
  }
  for (const { name, degraded } of operatorsNamed(scene, NEED_ROUTES)) {
    const message = `RouteSyncDegraded: ${UNANSWERED} (get routes.route.openshift.io ${name})`;
    degraded.push({ ...span, reason: 'RouteSync_FailedGet', message });
  }
  scene.extras.push(...connectivityCheckTracks(scene, span));
  return operators.map(({ name }) => `ClusterOperator/${name}`);
};

const NEED_A_NODE = ['console', 'image-registry', 'ingress', 'monitoring'];

const noNodes: Show = (scene, operators, span) => {
  const { nodes } = poolOf(scene, { name: 'worker', nodes: 2 }, ['worker']);
  scene.nodes.push(...nodes.map((node) => ({ ...node, joined: span.until })));
  for (const { unavailable } of operators) {
    const message =
      'DeploymentAvailable: 0 replicas available: pods cannot be scheduled: no nodes available to schedule pods';
    unavailable.push({ ...span, reason: 'Deployment_InsufficientReplicas', message });
  }
  return operators.map(({ name }) => `ClusterOperator/${name}`);
};

export const SHARED_FAULTS: FaultDefinition[] = [
  sharedFault(
    'node-runtime-broken',
    'One node cannot start the pods of three operators',
    null,
    NEIGHBOURS,
    brokenRuntime,
  ),
  sharedFault('pod-network-down', 'The pod network is down on one node', null, NEIGHBOURS, brokenPodNetwork),
  sharedFault(
    'dns-down',
    'Cluster DNS is down',
    GRACE.degraded,
    ['authentication', 'console', 'insights'],
    brokenDns,
  ),
  sharedFault(
    'overlay-drops-traffic',
    'The pod network drops traffic between nodes',
    GRACE.unavailable,
    [...AGGREGATED_APIS.map(({ name }) => name), ...NEED_ROUTES],
    droppedTraffic,
  ),
  {
    ...sharedFault('hosted-no-nodes', 'A hosted cluster has no nodes', null, NEED_A_NODE, noNodes),
    requires: (spec) => ({ ...spec, topology: 'hosted', pools: [] }),
  },
];
