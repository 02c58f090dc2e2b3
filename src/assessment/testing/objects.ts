// Sparse objects for tests. Every time is given in minutes before NOW.
import type {
  CertificateSigningRequest,
  ClusterObject,
  Condition,
  ContainerStatus,
  DaemonSet,
  Deployment,
  Event,
  Pod,
  PodDisruptionBudget,
} from '../../cluster/objects';
import { MACHINE_CONFIG_NAMESPACE } from '../../cluster/queries';
import { RELEASE_OPERATORS } from '../../cluster/run-levels';
import { isoTime, MINUTE } from '../../shared/time';

export const NOW = Date.parse('2026-03-10T12:00:00Z');
export const LONG_AGO = 40 * 24 * 60;

export const ago = (minutes: number) => isoTime(NOW - minutes * MINUTE);

export interface Said {
  minutes?: number;
  reason?: string;
  message?: string;
}

/** `state` reads as in `Degraded=True`. */
export function condition(state: string, { minutes = LONG_AGO, ...words }: Said = {}): Condition {
  const [type = '', status = ''] = state.split('=');
  return { type, status, lastTransitionTime: ago(minutes), ...words };
}

/** `id` is `name` or `namespace/name`. */
export function object<T extends object>(kind: string, id: string, rest?: T, minutes = LONG_AGO) {
  const [name = '', namespace] = id.split('/').reverse();
  const metadata = { name, ...(namespace && { namespace }), creationTimestamp: ago(minutes) };
  return { kind, metadata, ...rest } as T & ClusterObject;
}

const waiting = (reason: string, message?: string) => ({ state: { waiting: { reason, message } } });

const CONTAINERS = {
  ready: { ready: true, state: { running: {} } },
  'not-ready': { state: { running: {} } },
  'crash-loop': {
    ...waiting('CrashLoopBackOff', 'back-off restarting failed container'),
    restartCount: 2,
    lastState: { terminated: { exitCode: 1, reason: 'Error' } },
  },
  'image-pull': waiting('ImagePullBackOff', 'manifest unknown'),
  creating: waiting('ContainerCreating'),
  unschedulable: undefined,
  failed: { state: { terminated: { exitCode: 1, reason: 'Error' } } },
} satisfies Record<string, Partial<ContainerStatus> | undefined>;

export interface PodOptions {
  state?: keyof typeof CONTAINERS;
  /** Its age, and how long it has been in that state. */
  minutes?: number;
  node?: string;
  /** `Kind/name`. */
  owner?: string;
  labels?: Record<string, string>;
  metadata?: Partial<Pod['metadata']>;
}

/** Unless given labels, pod `shop/web-1` has the label app=web. */
export function pod(id: string, options: PodOptions = {}): Pod {
  const { state = 'ready', minutes = LONG_AGO, node, owner, labels } = options;
  const { kind, metadata } = object('Pod', id, {}, minutes);
  const [ownerKind, ownerName = ''] = owner?.split('/') ?? [];
  const container = structuredClone(CONTAINERS[state]);
  const running = ['image-pull', 'creating', 'unschedulable'].includes(state) ? 'Pending' : 'Running';
  const conditions = container
    ? [condition(`Ready=${state === 'ready' ? 'True' : 'False'}`, { minutes })]
    : [condition('PodScheduled=False', { minutes, message: '0/6 nodes are available: Insufficient cpu.' })];
  return {
    kind,
    metadata: {
      ...metadata,
      labels: labels ?? { app: metadata.name.split('-')[0]! },
      ownerReferences: ownerKind ? [{ kind: ownerKind, name: ownerName, controller: true }] : [],
      ...options.metadata,
    },
    spec: { nodeName: node },
    status: {
      phase: state === 'failed' ? 'Failed' : running,
      conditions,
      containerStatuses: container && [{ name: 'main', image: 'example.com/app:1', ...container }],
    },
  };
}

/** The operator's own pod, named `DEPLOYMENT-5d8f7-x2k4q`. */
export function operatorPod(operator: string, options: PodOptions = {}) {
  const { namespace, name: deployment } = RELEASE_OPERATORS.get(operator)!.deployment;
  const owner = `ReplicaSet/${deployment}-5d8f7`;
  return pod(`${namespace}/${deployment}-5d8f7-x2k4q`, { node: 'master-0', owner, ...options });
}

/** A pod of the machine config daemon or controller, named `machine-config-PART-x2k4q`. */
export const machineConfigPod = (part: 'daemon' | 'controller', options: PodOptions) =>
  pod(`${MACHINE_CONFIG_NAMESPACE}/machine-config-${part}-x2k4q`, {
    labels: { 'k8s-app': `machine-config-${part}` },
    owner: `${part === 'daemon' ? 'DaemonSet' : 'ReplicaSet'}/machine-config-${part}`,
    ...options,
  });

interface BudgetOptions {
  needs: number;
  of: number;
  ready?: number;
  /** How long it has allowed what it allows. Left out, it has no condition. */
  minutes?: number;
  app?: string;
}

/** Unless given an app, budget `shop/web` selects app=web. */
export function budget(
  id: string,
  { needs, of, ready = of, minutes, app }: BudgetOptions,
): PodDisruptionBudget {
  const allowed = Math.max(0, ready - needs);
  const state = `DisruptionAllowed=${allowed > 0 ? 'True' : 'False'}`;
  return object('PodDisruptionBudget', id, {
    spec: { minAvailable: needs, selector: { matchLabels: { app: app ?? id.split('/')[1]! } } },
    status: {
      currentHealthy: ready,
      desiredHealthy: needs,
      expectedPods: of,
      disruptionsAllowed: allowed,
      conditions: minutes === undefined ? [] : [condition(state, { minutes })],
    },
  });
}

export const deployment = (id: string, replicas: number, ...conditions: Condition[]): Deployment =>
  object('Deployment', id, { spec: { replicas }, status: { conditions } });

export const daemonSet = (id: string, updated: number, of: number): DaemonSet =>
  object('DaemonSet', id, { status: { updatedNumberScheduled: updated, desiredNumberScheduled: of } });

export const warning = (namespace: string, about: string, reason: string, message: string): Event =>
  object('Event', `${namespace}/${about}.${reason}`, {
    type: 'Warning',
    reason,
    message,
    involvedObject: { name: about },
    lastTimestamp: ago(0),
  });

/** What the controller says of a pod that it cannot evict. */
export function drainError(node: string, podId: string, cause: string) {
  const [namespace, name] = podId.split('/');
  const message = `error when evicting pods/"${name}" -n "${namespace}": ${cause}`;
  return warning(MACHINE_CONFIG_NAMESPACE, node, 'DrainThresholdExceeded', message);
}

export const certificateRequest = (
  node: string,
  minutes: number,
  signer = 'kube-apiserver-client-kubelet',
): CertificateSigningRequest =>
  object(
    'CertificateSigningRequest',
    `csr-${node}`,
    { spec: { username: `system:node:${node}`, signerName: `kubernetes.io/${signer}` } },
    minutes,
  );

export const alert = (labels: Record<string, string>, runbook?: string) =>
  object('Alert', Object.values(labels).join(), {
    labels,
    annotations: runbook ? { runbook_url: runbook } : {},
  });
