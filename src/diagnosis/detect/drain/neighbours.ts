// Which pods each affinity term or spread constraint counts. Replicas share their terms, so each is worked out once.
import type { Pod, PodTerm } from '../../../cluster/objects';
import { isCountedBy, namespacesOfTerm, podRulesOf } from '../../../cluster/placement';
import { namespaceOf } from '../../../cluster/resource';
import { selectedBy } from '../../../cluster/selectors';
import { memoize } from '../../../shared/memoize';
import { groupBy, groupByEach } from '../../../shared/ordering';

interface Neighbourhood {
  term: PodTerm;
  counted: Pod[];
  /** The pods that have it as an anti-affinity. */
  repelling: Pod[];
}

export const neighboursIn = memoize((pods: readonly Pod[]) => {
  const byNamespace = groupBy(pods, namespaceOf);
  const known = new Map<string, Neighbourhood>();
  const of = memoize((term: PodTerm, owner: Pod): Neighbourhood => {
    const key = JSON.stringify([
      term,
      namespaceOf(owner),
      term.matchLabelKeys?.map((one) => owner.metadata.labels?.[one]),
    ]);
    const lists = term.namespaceSelector
      ? [pods]
      : namespacesOfTerm(term, owner).map((one) => byNamespace.get(one) ?? []);
    const found = known.get(key) ?? {
      term,
      counted: lists
        .flatMap((list) => selectedBy(term.labelSelector, list))
        .filter((pod) => isCountedBy(term, owner, pod)),
      repelling: [],
    };
    known.set(key, found);
    return found;
  });
  for (const pod of pods) for (const term of podRulesOf(pod).antiAffinity) of(term, pod).repelling.push(pod);
  // For each pod, the anti-affinities that count it.
  const counting = groupByEach(known.values(), ({ counted }) => counted);
  return { of, repelledBy: (pod: Pod) => counting.get(pod) ?? [] };
});
