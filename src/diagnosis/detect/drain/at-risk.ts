// Which budgets of a large cluster are worth reading pods for. Their workloads' templates tell.
import type { ObjectOf } from '../../../cluster/kinds';
import type {
  ClusterObject,
  Node,
  PersistentVolume,
  Pod,
  PodDisruptionBudget,
  ResourceQuota,
} from '../../../cluster/objects';
import { domainOf, nodesFor, podRulesOf } from '../../../cluster/placement';
import { hostPortsOf } from '../../../cluster/pod-resources';
import { exceededKeys, unstatedKeys } from '../../../cluster/quota';
import { namespaceOf } from '../../../cluster/resource';
import { selectedBy } from '../../../cluster/selectors';
import { memoize } from '../../../shared/memoize';
import { sum } from '../../../shared/numbers';
import { groupBy } from '../../../shared/ordering';

/** With more nodes than this to choose from, a replacement is taken to find one. Fewer are few enough to read. */
export const FEW_NODES = 24;

/** A workload's pod as it would be created, and how many of it there are. */
type Template = Pod & { replicas: number };

interface Surroundings {
  nodes: readonly Node[];
  templates: readonly Template[];
  namespaces: readonly ClusterObject[];
  volumes: readonly PersistentVolume[];
  quotas: readonly ResourceQuota[];
}

const HOSTNAME = 'kubernetes.io/hostname';

export const templatesOf = memoize(
  (workloads: readonly ObjectOf['Deployment' | 'StatefulSet'][]): Template[] =>
    workloads.flatMap(({ metadata: { name, namespace }, spec }) => {
      const { template, replicas = 1 } = spec ?? {};
      const metadata = { name, namespace, labels: template?.metadata?.labels };
      return replicas > 0 ? { metadata, spec: template?.spec, replicas } : [];
    }),
);

const smallestDomain = memoize((nodes: readonly Node[], topologyKey: string | undefined): number =>
  Math.min(
    ...Array.from(groupBy(nodes, (node) => domainOf(node, { topologyKey })).values(), ({ length }) => length),
  ),
);

function isConfined(template: Template, all: readonly Node[]): boolean {
  const nodes = nodesFor(template, [], all);
  const { affinity, antiAffinity, spread } = podRulesOf(template);
  const terms = [...antiAffinity, ...spread];
  const takesWholeNode = terms.length + hostPortsOf(template).length > 0;
  return (
    affinity.length > 0 ||
    nodes.length - (takesWholeNode ? template.replicas : 0) <= FEW_NODES ||
    terms.some(
      ({ topologyKey }) => topologyKey !== HOSTNAME && smallestDomain(nodes, topologyKey) <= FEW_NODES,
    )
  );
}

/** Those whose pods may have few nodes to go to, may not be admitted, or belong to no Deployment or StatefulSet. */
export function budgetsAtRisk(
  budgets: readonly PodDisruptionBudget[],
  around: Surroundings,
): PodDisruptionBudget[] {
  const templates = groupBy(around.templates, namespaceOf);
  const quotas = groupBy(around.quotas, namespaceOf);
  const withTiedVolumes = new Set(
    around.volumes.flatMap(({ metadata, spec }) => {
      const affinity = spec?.nodeAffinity?.required;
      return affinity && nodesFor({ metadata }, [affinity], around.nodes).length <= FEW_NODES
        ? spec.claimRef?.namespace
        : [];
    }),
  );
  // Admission adds a project's node selector to its pods, so their templates do not show it.
  const withNodeSelector = new Set(
    around.namespaces.flatMap(({ metadata }) =>
      metadata.annotations?.['openshift.io/node-selector'] ? metadata.name : [],
    ),
  );
  return budgets.filter((budget) => {
    const namespace = namespaceOf(budget);
    const own = selectedBy(budget.spec?.selector, templates.get(namespace) ?? []);
    const mayBeRefused = (pod: Pod): boolean =>
      (quotas.get(namespace) ?? []).some(
        (quota) => [...exceededKeys(quota, pod, []), ...unstatedKeys(quota, pod, [])].length > 0,
      );
    return (
      sum(own.map(({ replicas }) => replicas)) !== budget.status?.currentHealthy ||
      withTiedVolumes.has(namespace) ||
      withNodeSelector.has(namespace) ||
      own.some((template) => isConfined(template, around.nodes) || mayBeRefused(template))
    );
  });
}
