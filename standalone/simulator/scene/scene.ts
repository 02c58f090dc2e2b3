// The plan, and all that lives on the cluster while it plays out. A fault changes it before any object is built.
import type { ClusterVersion } from '../../../src/cluster/objects';
import type { NodePlan, OperatorPlan, Plan } from '../plan/plan';
import type { Episode, Span } from '../spans';
import type { Track } from '../track';

export type PodProblem = 'crash-loop' | 'image-pull' | 'unschedulable' | 'creating' | 'never-ready';

export interface PodPlan {
  namespace: string;
  name: string;
  labels: Record<string, string>;
  container: string;
  image: string;
  node: NodePlan;
  /** A pod that a Node owns is a mirror pod. */
  owner?: { apiVersion: string; kind: string; name: string };
  created: number;
  ready: number;
  /** When it is told to terminate, if that takes long enough to be seen. */
  evicted?: number;
  gone: number;
  finalizers?: string[];
  /** For a pod that runs to completion. */
  exit?: { at: number; code: number };
  oldRestarts?: number;
  problem?: Span & { kind: PodProblem };
}

export interface Revision {
  from: number;
  image: string;
}

export interface WorkloadPlan {
  namespace: string;
  name: string;
  labels: Record<string, string>;
  revisions: [Revision, ...Revision[]];
  pods: PodPlan[];
}

export interface BudgetPlan {
  namespace: string;
  name: string;
  labels: Record<string, string>;
  limit: { minAvailable: number } | { maxUnavailable: number };
  pods: PodPlan[];
  /** When it is deleted or relaxed. */
  relaxed?: number;
}

export interface EventPlan {
  namespace: string;
  about: { kind: string; name: string };
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
  from: number;
  /** It recurs until then. */
  until?: number;
}

export interface AlertPlan extends Span {
  labels: { alertname: string; severity: string } & Record<string, string>;
  summary: string;
  /** The path in the runbooks repository. */
  runbook?: string;
}

type VersionSpec = NonNullable<ClusterVersion['spec']>;

interface VersionTroubles {
  /** Replaces the request in the spec. */
  requests: (Span & { desiredUpdate: NonNullable<VersionSpec['desiredUpdate']> })[];
  overrides: (Span & { override: NonNullable<VersionSpec['overrides']>[number] })[];
  refusals: Episode[];
  invalid: Episode[];
  notUpgradeable: Episode[];
  failures: (Episode & { summary: string })[];
  /** While the version operator is down and its status stands still. */
  outages: Span[];
  /** While the admin gate lacks its acknowledgement. */
  unacknowledged: Span[];
}

export interface Scene extends Plan {
  /** How long the control plane takes in an ordinary update of this cluster. */
  usualMinutes: number;
  version: VersionTroubles;
  deployments: WorkloadPlan[];
  daemonSets: WorkloadPlan[];
  /** Pods that belong to none of the above. */
  pods: PodPlan[];
  budgets: BudgetPlan[];
  events: EventPlan[];
  alerts: AlertPlan[];
  /** What stops a node's drain, as the drain controller words it. */
  drainErrors: Map<string, Span & { error: string }>;
  /** Objects of kinds that only a fault brings. */
  extras: Track[];
}

export function named<T extends { name: string }>(items: readonly T[], name: string): T {
  const item = items.find((candidate) => candidate.name === name);
  if (!item) throw new Error(`This cluster has no ${name}`);
  return item;
}

export const operatorsNamed = ({ operators }: Plan, names: readonly string[]): OperatorPlan[] =>
  operators.filter(({ name }) => names.includes(name));

export const mastersOf = ({ nodes }: Plan): NodePlan[] =>
  nodes.filter(({ roles }) => roles.includes('master'));

/** When a pod exists but is not Ready. */
export const unreadySpans = ({ created, ready, evicted, gone, exit, problem, node }: PodPlan): Span[] => [
  { from: created, until: ready },
  { from: exit?.at ?? evicted ?? gone, until: gone },
  ...(problem ? [problem] : []),
  ...node.notReady.map(({ from, until }) => ({ from: Math.max(from, created), until: until + 0.2 })),
];
