// What a pod demands of a node, whatever else runs there, and of its neighbours.
import { memoize } from '../shared/memoize';
import { unique } from '../shared/ordering';
import type { Node, NodeSelector, Pod, PodTerm } from './objects';
import { claimsOf } from './pod-fault';
import { ownerOf } from './resource';
import { selectedBy, selects, termCount } from './selectors';

type Taint = NonNullable<NonNullable<Node['spec']>['taints']>[number];

/** Cordons and reboots set these, and take them away again. */
const PASSING_TAINT = /^node\.kubernetes\.io\/(unschedulable|not-ready|unreachable)$/;

function matchesNodeSelector(selector: NodeSelector | undefined, { metadata }: Node): boolean {
  return (
    selector?.nodeSelectorTerms?.some(
      ({ matchExpressions, matchFields }) =>
        selects({ matchExpressions }, metadata.labels) &&
        selects({ matchExpressions: matchFields }, { 'metadata.name': metadata.name }),
    ) ?? true
  );
}

const asksForNode = ({ spec }: Pod, node: Node): boolean =>
  selects({ matchLabels: spec?.nodeSelector }, node.metadata.labels) &&
  matchesNodeSelector(spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution, node);

export const tolerates = ({ spec }: Pod, taint: Taint): boolean =>
  spec?.tolerations?.some(
    ({ key, operator, value = '', effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || value === (taint.value ?? '')),
  ) ?? false;

const toleratesNode = (pod: Pod, { spec }: Node): boolean =>
  spec?.taints?.every(
    (taint) => taint.effect === 'PreferNoSchedule' || PASSING_TAINT.test(taint.key) || tolerates(pod, taint),
  ) ?? true;

const cacheFor = memoize((_: readonly Node[]) => new Map<string, Node[]>());

/** The nodes that the pod's selector, node affinity and tolerations allow, and that reach its volumes. */
export function nodesFor(pod: Pod, volumes: readonly NodeSelector[], nodes: readonly Node[]): Node[] {
  const { nodeSelector, affinity, tolerations } = pod.spec ?? {};
  // Thousands of pods have a few placements between them.
  const key = JSON.stringify([nodeSelector, affinity?.nodeAffinity, tolerations, volumes]);
  const allowed =
    cacheFor(nodes).get(key) ??
    // By label where it can be, since each local volume has a node of its own.
    unique(volumes[0]?.nodeSelectorTerms?.flatMap((term) => selectedBy(term, nodes)) ?? nodes).filter(
      (node) =>
        asksForNode(pod, node) &&
        toleratesNode(pod, node) &&
        volumes.every((volume) => matchesNodeSelector(volume, node)),
    );
  cacheFor(nodes).set(key, allowed);
  return allowed;
}

export const domainOf = ({ metadata }: Node, { topologyKey = '' }: PodTerm): string | undefined =>
  metadata.labels?.[topologyKey];

/** The required ones. A term that selects namespaces by label is left out, as if it always held. */
export const podRulesOf = memoize(({ spec }: Pod) => {
  const { podAffinity, podAntiAffinity } = spec?.affinity ?? {};
  const required = (rules: typeof podAffinity): PodTerm[] =>
    rules?.requiredDuringSchedulingIgnoredDuringExecution?.filter(
      (term) => termCount(term.namespaceSelector) === 0,
    ) ?? [];
  return {
    affinity: required(podAffinity),
    antiAffinity: required(podAntiAffinity),
    spread: spec?.topologySpreadConstraints?.filter((one) => one.whenUnsatisfiable === 'DoNotSchedule') ?? [],
  };
});

export const namespacesOfTerm = ({ namespaces }: PodTerm, { metadata }: Pod): string[] =>
  namespaces?.length ? namespaces : [metadata.namespace ?? ''];

/** Whether a term of `owner` counts the other pod. An empty namespaceSelector takes in every namespace. */
export const isCountedBy = (term: PodTerm, owner: Pod, { metadata }: Pod): boolean =>
  (term.namespaceSelector !== undefined ||
    namespacesOfTerm(term, owner).includes(metadata.namespace ?? '')) &&
  selects(term.labelSelector, metadata.labels) &&
  (term.matchLabelKeys ?? []).every((key) => {
    const own = owner.metadata.labels?.[key];
    return own === undefined || own === metadata.labels?.[key];
  });

/** Equal for pods that admission and the scheduler cannot tell apart, such as a ReplicaSet's. */
export const shapeOf = memoize((pod: Pod): string => {
  const { nodeName: _, volumes: __, ...spec } = pod.spec ?? {};
  const { namespace, labels } = pod.metadata;
  return JSON.stringify([namespace, labels, ownerOf(pod)?.name, spec, claimsOf(pod)]);
});
