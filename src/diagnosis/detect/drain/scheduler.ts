// The scheduler's filters, on a cluster whose pods come and go. Its scores are left to the caller, as ties.
import type { Node, NodeSelector, Pod, PodTerm } from '../../../cluster/objects';
import {
  asksForNode,
  domainOf,
  isCountedBy,
  namespacesOfTerm,
  nodesFor,
  podRulesOf,
  tolerates,
  toleratesNode,
} from '../../../cluster/placement';
import { type Amounts, hostPortsOf, parseQuantity, requestsOf } from '../../../cluster/pod-resources';
import { selectedBy, selectorText } from '../../../cluster/selectors';
import { memoize } from '../../../shared/memoize';
import { sum } from '../../../shared/numbers';
import { groupBy } from '../../../shared/ordering';

/** In the order in which they are tried. The last that turns a pod away is the nearest miss. */
const FILTERS = [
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

/** The scheduler makes way for a pod by preempting those of lower priority. */
const yieldsTo = (pod: Pod, other: Pod): boolean => (other.spec?.priority ?? 0) < (pod.spec?.priority ?? 0);

/** For each pod, those that one of its terms counts, and those whose anti-affinity counts it. */
const neighboursIn = memoize((pods: readonly Pod[]) => {
  const byNamespace = groupBy(pods, ({ metadata }) => metadata.namespace);
  const counted = memoize((term: PodTerm, pod: Pod) =>
    namespacesOfTerm(term, pod)
      .flatMap((namespace) => selectedBy(term.labelSelector, byNamespace.get(namespace) ?? []))
      .filter((other) => isCountedBy(term, pod, other)),
  );
  const repulsions = pods.flatMap((owner) =>
    podRulesOf(owner).antiAffinity.flatMap((term) =>
      counted(term, owner).map((pod) => ({ pod, owner, term })),
    ),
  );
  return { counted, repelledBy: groupBy(repulsions, ({ pod }) => pod) };
});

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
    const { nodes, volumesOf } = this.layout;
    const allowed = nodesFor(pod, volumesOf(pod), nodes);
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
    if (!term || !nodesFor(pod, [], nodes).some((node) => this.isOpen(node, pod)))
      return { type: 'selector' };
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

  /** The nodes of the pods that a term of this pod counts, once for each pod. */
  private nodesCounted(term: PodTerm, pod: Pod, isCounted = (_: Pod) => true): Node[] {
    const others = neighboursIn(this.layout.pods).counted(term, pod).filter(isCounted);
    return others.flatMap((other) => this.nodeOf(other) ?? []);
  }

  private affinity(pod: Pod): Filter[] {
    return podRulesOf(pod).affinity.map((term) => {
      const domains = new Set(this.nodesCounted(term, pod).map((node) => domainOf(node, term)));
      // The first of pods that want to be together may go anywhere.
      const isFirst = domains.size === 0 && isCountedBy(term, pod, pod);
      return (node) =>
        isFirst || domains.has(domainOf(node, term))
          ? undefined
          : { type: 'affinity', name: term.topologyKey };
    });
  }

  private antiAffinity(pod: Pod): Filter[] {
    const stays = (other: Pod): boolean => !yieldsTo(pod, other);
    const own = podRulesOf(pod).antiAffinity.flatMap((term) =>
      this.nodesCounted(term, pod, stays).map((node) => ({ term, node })),
    );
    const others = (neighboursIn(this.layout.pods).repelledBy.get(pod) ?? []).flatMap(({ owner, term }) => {
      const node = this.nodeOf(owner);
      return node && stays(owner) ? { term, node } : [];
    });
    return Array.from(
      groupBy([...own, ...others], ({ term }) => term.topologyKey),
      ([name, group]) => {
        const [{ term }] = group;
        const domains = new Set(group.flatMap(({ node }) => domainOf(node, term) ?? []));
        return (node) =>
          domains.has(domainOf(node, term) ?? '') ? { type: 'anti-affinity', name } : undefined;
      },
    );
  }

  private spread(pod: Pod): Filter[] {
    const { spread } = podRulesOf(pod);
    return spread.map((rule) => {
      const { maxSkew = 1, minDomains = 1, nodeAffinityPolicy, nodeTaintsPolicy } = rule;
      // By default a cordoned node's domain still counts, with none of the pods, and so caps all the others.
      const isCounted = (node: Node): boolean =>
        spread.every((other) => domainOf(node, other) !== undefined) &&
        (nodeAffinityPolicy === 'Ignore' || asksForNode(pod, node)) &&
        (nodeTaintsPolicy !== 'Honor' || (toleratesNode(pod, node) && this.isOpen(node, pod)));
      const byDomain = groupBy(this.nodesCounted(rule, pod).filter(isCounted), (node) =>
        domainOf(node, rule),
      );
      const hasEmpty = this.layout.nodes.some(
        (node) => !byDomain.has(domainOf(node, rule)) && isCounted(node),
      );
      const counts = Array.from(byDomain.values(), ({ length }) => length);
      const fewest = hasEmpty || counts.length < minDomains ? 0 : Math.min(...counts);
      const most = fewest + maxSkew - Number(isCountedBy(rule, pod, pod));
      return (node) => {
        const domain = domainOf(node, rule);
        const fits = domain !== undefined && (byDomain.get(domain)?.length ?? 0) <= most;
        return fits ? undefined : { type: 'spread', name: rule.topologyKey };
      };
    });
  }

  private room(pod: Pod): Filter {
    const requests = Object.entries(requestsOf(pod));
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
          const preempted = (): Pod[] => residents().filter((other) => yieldsTo(pod, other));
          return (
            amount > 0 && excess > 0 && excess > sum(preempted().map((one) => requestsOf(one)[name] ?? 0))
          );
        }) ?? [];
      return lacking ? { type: 'room', name: lacking } : undefined;
    };
  }
}
