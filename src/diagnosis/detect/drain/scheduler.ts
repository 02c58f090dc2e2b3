// The scheduler's filters, on a cluster whose pods come and go. Its scores are left to the caller, as ties.
import type { Node, NodeSelector, Pod, PodTerm, SpreadConstraint } from '../../../cluster/objects';
import { domainOf, isCountedBy, nodesFor, podRulesOf, tolerates } from '../../../cluster/placement';
import { type Amounts, hostPortsOf, parseQuantity, requestsOf } from '../../../cluster/pod-resources';
import { selectorText } from '../../../cluster/selectors';
import { memoize } from '../../../shared/memoize';
import { sum } from '../../../shared/numbers';
import { groupBy } from '../../../shared/ordering';
import { neighboursIn } from './neighbours';

/** In the order in which they are tried. The last that turns a pod away is the nearest miss. */
const FILTERS = [
  'cordon',
  'selector',
  'local-volume',
  'zonal-volume',
  'affinity',
  'anti-affinity',
  'spread',
  'host-port',
  'room',
] as const;

export interface NoNode {
  type: (typeof FILTERS)[number];
  /** The volume's nodes, the topology key, the port or the resource. */
  name?: string | undefined;
}

export interface Layout {
  nodes: readonly Node[];
  pods: readonly Pod[];
  volumesOf: (pod: Pod) => NodeSelector[];
}

type Filter = (node: Node) => NoNode | undefined;

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
const NO_PODS: ReadonlySet<Pod> = new Set();

const nodesByName = memoize(
  (nodes: readonly Node[]) => new Map(nodes.map((one) => [one.metadata.name, one])),
);

const allocatableOf = memoize(({ status }: Node): Amounts =>
  Object.fromEntries(
    Object.entries(status?.allocatable ?? {}).map(([name, text]) => [name, parseQuantity(text)]),
  ),
);

const allowedNodes = memoize((pod: Pod, { nodes, volumesOf }: Layout) =>
  nodesFor(pod, volumesOf(pod), nodes),
);

const byDomain = memoize((nodes: readonly Node[], topologyKey: string | undefined) => {
  const labelled = nodes.filter((node) => domainOf(node, { topologyKey }) !== undefined);
  return {
    all: new Set(labelled),
    domains: [...groupBy(labelled, (node) => domainOf(node, { topologyKey }))],
  };
});

/** The nodes whose domains a spread constraint compares, cordons apart. */
const spreadNodes = memoize((rule: SpreadConstraint, pod: Pod, nodes: readonly Node[]) => {
  const { nodeSelector, affinity, tolerations } = pod.spec ?? {};
  const spec = {
    ...(rule.nodeAffinityPolicy !== 'Ignore' && { nodeSelector, affinity }),
    tolerations: rule.nodeTaintsPolicy === 'Honor' ? tolerations : [{ operator: 'Exists' }],
  };
  return byDomain(nodesFor({ ...pod, spec }, [], nodes), rule.topologyKey);
});

const priorityOf = ({ spec }: Pod): number => spec?.priority ?? 0;
const lowestPriority = memoize((pods: readonly Pod[]) =>
  pods.reduce((lowest, pod) => Math.min(lowest, priorityOf(pod)), Infinity),
);

/** The scheduler makes way for a pod by preempting those of lower priority. */
const yieldsTo = (pod: Pod, other: Pod): boolean =>
  pod.spec?.preemptionPolicy !== 'Never' && priorityOf(other) < priorityOf(pod);

export class Scheduler {
  readonly cordoned = new Set<string>();
  private readonly nodeOfPod = new Map<Pod, Node>();
  private readonly podsByNode = new Map<string, Set<Pod>>();
  private readonly requested = new Map<string, Amounts>();

  constructor(private readonly layout: Layout) {
    for (const pod of layout.pods) {
      const node = nodesByName(layout.nodes).get(pod.spec?.nodeName ?? '');
      if (node) this.bind(pod, node);
    }
  }

  nodeOf(pod: Pod): Node | undefined {
    return this.nodeOfPod.get(pod);
  }

  podsOn(name: string): ReadonlySet<Pod> {
    return this.podsByNode.get(name) ?? NO_PODS;
  }

  bind(pod: Pod, node: Node): void {
    const { name } = node.metadata;
    this.nodeOfPod.set(pod, node);
    this.podsByNode.set(name, (this.podsByNode.get(name) ?? new Set()).add(pod));
    this.count(pod, name, 1);
  }

  remove(pod: Pod): void {
    const name = this.nodeOf(pod)?.metadata.name ?? '';
    this.nodeOfPod.delete(pod);
    this.podsByNode.get(name)?.delete(pod);
    this.count(pod, name, -1);
  }

  /** At most so many nodes that take the pod now, or else why none does. `start` is where to look first, from 0 to 1. */
  choicesFor(pod: Pod, most: number, start: number): Node[] | NoNode {
    const allowed = allowedNodes(pod, this.layout);
    const filters = [...this.affinity(pod), ...this.antiAffinity(pod), ...this.spread(pod), this.room(pod)];
    const choices: Node[] = [];
    let nearest: NoNode | undefined;
    for (let index = 0; index < allowed.length && choices.length < most; index++) {
      const node = allowed[(index + Math.floor(start * allowed.length)) % allowed.length];
      if (!node || !this.isOpen(node, pod)) continue;
      const miss = filters.reduce<NoNode | undefined>((found, filter) => found ?? filter(node), undefined);
      if (!miss) choices.push(node);
      else if (!nearest || FILTERS.indexOf(miss.type) > FILTERS.indexOf(nearest.type)) nearest = miss;
    }
    if (choices.length > 0) return choices;
    return nearest ?? this.whyNoneAllowed(pod);
  }

  private whyNoneAllowed(pod: Pod): NoNode {
    const { nodes, volumesOf } = this.layout;
    const [term] = volumesOf(pod).flatMap(({ nodeSelectorTerms = [] }) => nodeSelectorTerms);
    if (allowedNodes(pod, this.layout).length > 1) return { type: 'cordon' };
    if (!term || nodesFor(pod, [], nodes).length <= 1) return { type: 'selector' };
    const isZonal = term.matchExpressions?.every(({ key }) => /zone|region/i.test(key));
    return { type: isZonal ? 'zonal-volume' : 'local-volume', name: selectorText(term) };
  }

  private isOpen({ metadata }: Node, pod: Pod): boolean {
    return !this.cordoned.has(metadata.name) || tolerates(pod, CORDON);
  }

  private count(pod: Pod, node: string, sign: 1 | -1): void {
    const total = this.requested.get(node) ?? {};
    for (const [name, amount = 0] of Object.entries(requestsOf(pod)))
      total[name] = (total[name] ?? 0) + sign * amount;
    this.requested.set(node, total);
  }

  /** How many of those pods each domain has now. */
  private tally(
    pods: readonly Pod[],
    term: PodTerm,
    isCounted: (pod: Pod, node: Node) => boolean,
  ): Map<string | undefined, number> {
    const counts = new Map<string | undefined, number>();
    for (const pod of pods) {
      const node = this.nodeOf(pod);
      const domain = node && isCounted(pod, node) ? domainOf(node, term) : undefined;
      if (domain !== undefined) counts.set(domain, (counts.get(domain) ?? 0) + 1);
    }
    return counts;
  }

  private affinity(pod: Pod): Filter[] {
    return podRulesOf(pod).affinity.map((term) => {
      const domains = this.tally(neighboursIn(this.layout.pods).of(term, pod).counted, term, () => true);
      // The first of pods that want to be together may go anywhere.
      const isFirst = domains.size === 0 && isCountedBy(term, pod, pod);
      return (node) =>
        isFirst || domains.has(domainOf(node, term))
          ? undefined
          : { type: 'affinity', name: term.topologyKey };
    });
  }

  private antiAffinity(pod: Pod): Filter[] {
    const neighbours = neighboursIn(this.layout.pods);
    const own = podRulesOf(pod).antiAffinity.map((term) => ({
      term,
      pods: neighbours.of(term, pod).counted,
    }));
    const others = neighbours.repelledBy(pod).map(({ term, repelling }) => ({ term, pods: repelling }));
    return [...own, ...others].map(({ term, pods }) => {
      const domains = this.tally(pods, term, (other) => !yieldsTo(pod, other));
      return (node) =>
        domains.has(domainOf(node, term)) ? { type: 'anti-affinity', name: term.topologyKey } : undefined;
    });
  }

  private spread(pod: Pod): Filter[] {
    return podRulesOf(pod).spread.map((rule) => {
      const { maxSkew = 1, minDomains = 1, nodeTaintsPolicy } = rule;
      const { all, domains } = spreadNodes(rule, pod, this.layout.nodes);
      // By default a cordoned node's domain still counts, with none of the pods, and so caps all the others.
      const isCounted = (node: Node): boolean =>
        all.has(node) && (nodeTaintsPolicy !== 'Honor' || this.isOpen(node, pod));
      const counts = this.tally(neighboursIn(this.layout.pods).of(rule, pod).counted, rule, (_, node) =>
        isCounted(node),
      );
      const hasEmpty = domains.some(([domain, nodes]) => !counts.has(domain) && nodes.some(isCounted));
      const fewest = hasEmpty || counts.size < minDomains ? 0 : Math.min(...counts.values());
      const most = fewest + maxSkew - Number(isCountedBy(rule, pod, pod));
      return (node) => {
        const fits = all.has(node) && (counts.get(domainOf(node, rule)) ?? 0) <= most;
        return fits ? undefined : { type: 'spread', name: rule.topologyKey };
      };
    });
  }

  private room(pod: Pod): Filter {
    const requests = Object.entries(requestsOf(pod));
    const mayPreempt = priorityOf(pod) > lowestPriority(this.layout.pods);
    return (node) => {
      const residents = (): Pod[] => [...this.podsOn(node.metadata.name)];
      const port = hostPortsOf(pod).find((one) =>
        residents().some((other) => !yieldsTo(pod, other) && hostPortsOf(other).includes(one)),
      );
      if (port) return { type: 'host-port', name: port.replace(/^:/, '') };
      const [lacking] =
        requests.find(([name, amount = 0]) => {
          // A node that says nothing of its size is taken to have room.
          const size = node.status?.allocatable ? (allocatableOf(node)[name] ?? 0) : Infinity;
          const excess = (this.requested.get(node.metadata.name)?.[name] ?? 0) + amount - size;
          const preempted = (): Pod[] =>
            mayPreempt ? residents().filter((other) => yieldsTo(pod, other)) : [];
          return (
            amount > 0 && excess > 0 && excess > sum(preempted().map((one) => requestsOf(one)[name] ?? 0))
          );
        }) ?? [];
      return lacking ? { type: 'room', name: lacking } : undefined;
    };
  }
}
