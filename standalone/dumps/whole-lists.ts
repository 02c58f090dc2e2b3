// `oc get` does not record its namespace or its selectors, so we infer from a list's objects whether it is complete.
import { isVirtualMachinePod } from '../../src/cluster/eviction';
import type { Kind, ObjectOf } from '../../src/cluster/kinds';
import type { ClusterObject, Pod } from '../../src/cluster/objects';
import { hasPodFinished } from '../../src/cluster/pod-fault';
import { isWindowsNode } from '../../src/cluster/pool-membership';
import { ownerOf } from '../../src/cluster/resource';
import { MACHINE_CONFIG } from '../../src/cluster/run-levels';
import { isPlatformNamespace } from '../../src/cluster/safeguards';
import { expectedOperators } from './expected-operators';

/** Gives the objects of a kind from the rest of the dump, to check a list against. */
export type Saved = <K extends Kind>(kind: K) => ObjectOf[K][];

type Test<K extends Kind> = (items: ObjectOf[K][], saved: Saved) => boolean;

const namespacesOf = (items: readonly ClusterObject[]): Set<string | undefined> =>
  new Set(items.map(({ metadata }) => metadata.namespace));

const namesOf = (items: readonly ClusterObject[]): Set<string> =>
  new Set(items.map(({ metadata }) => metadata.name));

const hasAll = <T>(have: ReadonlySet<T>, wanted: Iterable<T>): boolean =>
  [...wanted].every((one) => have.has(one));

/** Only `-A` lists several namespaces at once. */
const spansNamespaces = (items: readonly ClusterObject[]): boolean => namespacesOf(items).size > 1;

/** For kinds that OpenShift itself has in several namespaces, so a complete list includes some of those. */
const spansPlatform = (items: readonly ClusterObject[]): boolean =>
  spansNamespaces(items) && items.some(({ metadata }) => isPlatformNamespace(metadata.namespace));

/** For kinds that may exist in just one platform namespace, so a list with that namespace counts as complete. */
const spansOrHas =
  (namespace: string) =>
  (items: readonly ClusterObject[]): boolean =>
    spansNamespaces(items) || namespacesOf(items).has(namespace);

/** The nodes that have a DaemonSet's pod. In a complete list of pods, every Linux node has one. */
const nodesWithDaemons = (pods: readonly Pod[]): Set<string> =>
  new Set(
    pods.flatMap((pod) =>
      ownerOf(pod)?.kind === 'DaemonSet' && !pod.metadata.deletionTimestamp ? (pod.spec?.nodeName ?? []) : [],
    ),
  );

export const hasAllPodsOf = (node: string, pods: readonly Pod[]): boolean =>
  spansNamespaces(pods) && nodesWithDaemons(pods).has(node);

const hasAllPods: Test<'Pod'> = (pods, saved) =>
  spansPlatform(pods) &&
  hasAll(nodesWithDaemons(pods), namesOf(saved('Node').filter((node) => !isWindowsNode(node)))) &&
  hasAll(
    namespacesOf(pods),
    namespacesOf(saved('PodDisruptionBudget').filter(({ status }) => status?.currentHealthy)),
  );

/** Each running virtual machine has a launcher pod that it owns, so every such pod must have its owner in the list. */
const hasAllVirtualMachines: Test<'VirtualMachineInstance'> = (machines, saved) => {
  const launchers = saved('Pod').filter((pod) => isVirtualMachinePod(pod) && !hasPodFinished(pod));
  const listed = new Set(machines.map(({ metadata }) => [metadata.namespace, metadata.name].join('/')));
  return (
    hasAll(
      listed,
      launchers.map((pod) => [pod.metadata.namespace, ownerOf(pod)?.name].join('/')),
    ) &&
    (spansNamespaces(machines) || (launchers.length > 0 && hasAllPods(saved('Pod'), saved)))
  );
};

const hasAllOperators: Test<'ClusterOperator'> = (operators, saved) => {
  const names = namesOf(operators);
  const topology = saved('Infrastructure')[0]?.status?.controlPlaneTopology;
  const isHosted = topology
    ? topology === 'External'
    : !names.has(MACHINE_CONFIG) && saved('MachineConfigPool').length === 0;
  return saved('ClusterVersion').every((version) => hasAll(names, expectedOperators(version, isHosted)));
};

const OF_ALL_NAMESPACES: { [K in Kind]?: Test<K> } = {
  CephCluster: spansOrHas('openshift-storage'),
  ClusterServiceVersion: spansOrHas('openshift-operator-lifecycle-manager'),
  MachineHealthCheck: spansOrHas('openshift-machine-api'),
  Module: spansOrHas('openshift-kmm'),
  Pod: hasAllPods,
  PodDisruptionBudget: spansPlatform,
  ResourceQuota: spansOrHas('openshift-host-network'),
  VirtualMachineInstance: hasAllVirtualMachines,
};

// Checks for cluster-scoped kinds. Nodes are also checked against the pools' counts later, for any input.
const OF_CLUSTER: { [K in Kind]?: Test<K> } = {
  ClusterOperator: hasAllOperators,
  Namespace: (namespaces, saved) =>
    [...namesOf(namespaces)].some(isPlatformNamespace) &&
    hasAll(namesOf(namespaces), namespacesOf(saved('Pod'))),
  Node: (nodes, saved) => hasAll(namesOf(nodes), nodesWithDaemons(saved('Pod'))),
};

/** Whether a list of a namespaced kind covers every namespace. */
export const hasAllNamespaces = <K extends Kind>(kind: K, items: ObjectOf[K][], saved: Saved): boolean =>
  (OF_ALL_NAMESPACES[kind] ?? spansNamespaces)(items, saved);

/** Whether the dump lacks an object of this kind that its other objects show to exist. */
export const lacksSome = <K extends Kind>(kind: K, items: ObjectOf[K][], saved: Saved): boolean =>
  OF_CLUSTER[kind]?.(items, saved) === false;
