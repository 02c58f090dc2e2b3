// The pods that the rehearsal needs: all of a small cluster's, and of a large one's those that bear on a budget or a webhook at risk.
import type {
  Node,
  NodeSelector,
  PersistentVolume,
  Pod,
  PodDisruptionBudget,
} from '../../../cluster/objects';
import { namespacesOfTerm, nodesFor, podRulesOf } from '../../../cluster/placement';
import { claimsOf } from '../../../cluster/pod-fault';
import { NODES, podsIn, podsOn, podsUnder } from '../../../cluster/queries';
import { distinctObjects, namespaceOf } from '../../../cluster/resource';
import { withoutLabels } from '../../../cluster/selectors';
import { type Query, queryKey } from '../../../cluster/snapshot';
import { memoize } from '../../../shared/memoize';
import { groupBy, unique, uniqueBy } from '../../../shared/ordering';
import type { Reader } from '../../reader';
import { budgetsAtRisk, FEW_NODES, templatesOf } from './at-risk';

interface DrainedPods {
  /** Those that have finished are among them. */
  pods: Pod[];
  /** In a large cluster, these stand for the pods that were not read. */
  standIns: Pod[];
  /** At risk, but past the most that are read. */
  unread: PodDisruptionBudget[];
}

const MAX_BUDGETS = 300;
const MAX_NODES = 2 * FEW_NODES;

/** A pod that only a finalizer holds has finished. Those of Jobs and pipelines are too many to read. */
const FINISHED_PODS = ['Succeeded', 'Failed'].map((phase): Query<'Pod'> => ({
  kind: 'Pod',
  labels: withoutLabels('job-name', 'tekton.dev/task'),
  fields: { 'status.phase': phase },
}));

const volumesByClaim = memoize((volumes: readonly PersistentVolume[]) =>
  groupBy(
    volumes.filter(({ status }) => status?.phase !== 'Released'),
    ({ spec }) => [spec?.claimRef?.namespace, spec?.claimRef?.name].join('/'),
  ),
);

/** What ties the pod's volumes to nodes. */
export const volumeAffinities = (pod: Pod, volumes: readonly PersistentVolume[]): NodeSelector[] =>
  claimsOf(pod).flatMap(
    (claim) =>
      volumesByClaim(volumes).get(`${namespaceOf(pod)}/${claim}`)?.[0].spec?.nodeAffinity?.required ?? [],
  );

/** Room matters only where a node holds two pods of one budget, and their replacements have few nodes to go to. */
function nodesShortOfRoom(
  pods: readonly Pod[],
  nodes: readonly Node[],
  volumes: readonly PersistentVolume[],
): string[] {
  return [...groupBy(pods, ({ spec }) => spec?.nodeName).values()].flatMap(([pod, second]) => {
    const choices = second ? nodesFor(pod, volumeAffinities(pod, volumes), nodes) : [];
    return choices.length <= FEW_NODES ? choices.map(({ metadata }) => metadata.name) : [];
  });
}

/** For the pods that its affinities and spread constraints count. */
const neighbourQueries = (pod: Pod): Query<'Pod'>[] =>
  Object.values(podRulesOf(pod))
    .flat()
    .filter(({ labelSelector }) => labelSelector)
    .flatMap((term) => namespacesOfTerm(term, pod).map((namespace) => podsIn(namespace, term.labelSelector)));

/** `webhookNodes` hold the pods of the webhooks that run on few nodes. */
export function readDrainedPods(
  budgets: readonly PodDisruptionBudget[],
  webhookNodes: string[],
  { ask }: Reader,
): DrainedPods {
  const list = (queries: readonly Query<'Pod'>[]): Pod[] =>
    uniqueBy(queries, queryKey).flatMap((query) => ask(query).items);
  const nodes = ask(NODES).items;
  if (nodes.length <= FEW_NODES) {
    // A pod that has no node yet shows only under its budget.
    const short = budgets.filter(({ status }) => status?.currentHealthy !== status?.expectedPods);
    const queries = [
      ...nodes.map(({ metadata }) => podsOn(metadata.name)),
      ...short.slice(0, MAX_BUDGETS).map(podsUnder),
    ];
    return { pods: distinctObjects(list(queries)), standIns: [], unread: [] };
  }

  const workloads = [ask({ kind: 'Deployment' }), ask({ kind: 'StatefulSet' })];
  const volumes = ask({ kind: 'PersistentVolume' }).items;
  const quotas = ask({ kind: 'ResourceQuota' }).items;
  const namespaces = ask({ kind: 'Namespace' }).items;
  // Without its workload, every budget seems at risk.
  const isLoading = workloads.some(({ state }) => state === 'loading');
  const templates = workloads.flatMap(({ items }) => templatesOf(items));
  const atRisk = isLoading ? [] : budgetsAtRisk(budgets, { nodes, templates, namespaces, volumes, quotas });
  const covered = atRisk.slice(0, MAX_BUDGETS).map((budget) => ask(podsUnder(budget)).items);
  const neighbours = covered.flat().flatMap(neighbourQueries);
  const hosts = unique([
    ...webhookNodes,
    ...covered.flatMap((pods) => nodesShortOfRoom(pods, nodes, volumes)),
  ]);
  const others = list([...neighbours, ...hosts.slice(0, MAX_NODES).map(podsOn), ...FINISHED_PODS]);
  // A namespace may also have pods of other kinds of workload.
  const standIns = [
    ...templates,
    ...namespaces.map(({ metadata: { name } }) => ({ metadata: { name, namespace: name } })),
  ];
  const pods = distinctObjects([...covered.flat(), ...others]);
  return { pods, standIns, unread: atRisk.slice(MAX_BUDGETS) };
}

export const readFinishedPods = ({ ask }: Reader): DrainedPods => ({
  pods: FINISHED_PODS.flatMap((query) => ask(query).items),
  standIns: [],
  unread: [],
});
