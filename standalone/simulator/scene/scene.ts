// The plan, with the pods, budgets and other things on the cluster. Faults change the scene before any object is built.
import type { ClusterVersion } from '../../../src/cluster/objects';
import type { NodePlan, OperatorPlan, Plan } from '../plan/plan';
import { type Episode, NEVER, type Span } from '../spans';
import type { Identity, Track } from '../track';

export type PodProblem =
  'crash-loop' | 'image-pull' | 'pull-hangs' | 'unschedulable' | 'creating' | 'config-error' | 'never-ready';

/** `error` is what the container, the runtime or the scheduler says, where it is not the usual text. */
export interface Trouble {
  kind: PodProblem;
  error?: string;
}

export interface PodPlan {
  namespace: string;
  name: string;
  labels: Record<string, string>;
  annotations?: Record<string, string>;
  container: string;
  /** A healthy container that is listed first. */
  sidecar?: string;
  /** More fields of its spec, such as volumes. */
  spec?: object;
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
  problem?: Span & Trouble;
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
  /** Of a Deployment that never rolls out. Any other has one. */
  replicas?: number;
  /** While admission refuses its pods. */
  refusals?: Episode[];
}

export interface BudgetPlan {
  namespace: string;
  name: string;
  labels: Record<string, string>;
  limit: { minAvailable: number } | { maxUnavailable: number };
  pods: PodPlan[];
  owner?: Identity;
  /** By default it is as old as its first pod. */
  created?: number;
  /** When it is deleted or relaxed. */
  relaxed?: number;
}

export interface EventPlan {
  namespace: string;
  about: { apiVersion?: string; kind: string; name: string };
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
  overrides: (Span & { overrides: NonNullable<VersionSpec['overrides']> })[];
  refusals: Episode[];
  invalid: Episode[];
  notUpgradeable: Episode[];
  failures: (Episode & { summary: string })[];
  /** While the version operator is down and its status stands still. */
  outages: Span[];
  /** While the admin gate lacks its acknowledgement. */
  unacknowledged: Span[];
  /** Versions that are offered only with a risk that applies. */
  risky: string[];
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
  /** Objects that no other part of the simulation depends on. */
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

export const workersOf = ({ nodes }: Plan): NodePlan[] =>
  nodes.filter(({ roles, windows }) => roles.includes('worker') && !windows);

/** A span that starts at the end of the previous update and never ends. */
export const sinceSettled = ({ clock }: Plan): Span => ({ from: clock.settled, until: NEVER });

/** When a pod exists but is not Ready. */
export const unreadySpans = ({ created, ready, evicted, gone, exit, problem, node }: PodPlan): Span[] => [
  { from: created, until: ready },
  { from: exit?.at ?? evicted ?? gone, until: gone },
  ...(problem ? [problem] : []),
  ...node.notReady.map(({ from, until }) => ({ from: Math.max(from, created), until: until + 0.2 })),
];
