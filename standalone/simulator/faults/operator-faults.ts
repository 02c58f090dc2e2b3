import { choiceAt } from '../random';
import { DAY } from '../clock';
import { cronJobTracks, type JobRun } from '../objects/jobs';
import { deadlineMessage, PROGRESS_DEADLINE } from '../objects/workloads';
import type { OperatorPlan, Plan, Run } from '../plan/plan';
import { componentImage } from '../releases';
import { NETWORK_DAEMON } from '../scene/daemon-sets';
import { named, type PodPlan, type PodProblem, type Scene, type Trouble } from '../scene/scene';
import { after, type Span } from '../spans';
import { type FaultDefinition, GRACE, type Grace, type Injection } from './fault';
import { PULL_ERRORS } from './pull-errors';

/** Picks an operator and its run. machine-config is never picked, since the pool and node faults cover it. */
export function victimOperator(plan: Plan, at: number): { operator: OperatorPlan; run: Run } {
  const candidates = plan.operators.filter(({ name, runs }) => runs.length > 0 && name !== 'machine-config');
  const operator = choiceAt(candidates, at, 'operator that updates');
  return { operator, run: choiceAt(operator.runs, 1) };
}

/** Holds an operator from the moment that its new pod is made. */
export const holdOperator =
  (show: (scene: Scene, operator: OperatorPlan, span: Span) => string[]) =>
  (healthy: Plan, at: number): Injection => {
    const {
      operator: { name },
      run,
    } = victimOperator(healthy, at);
    return {
      start: run.deployed,
      holds: { [`operator/${name}`]: run.deployed },
      show: (scene, span) => [`ClusterOperator/${name}`, ...show(scene, named(scene.operators, name), span)],
    };
  };

/** Gives an operator's new pod a problem, and has the version operator notice. Returns the pod. */
export function breakNewPod(
  scene: Scene,
  { namespace, deployment }: OperatorPlan,
  span: Span,
  trouble: Trouble,
): PodPlan {
  const pod = choiceAt(
    named(scene.deployments, deployment).pods.filter(({ created }) => created === span.from),
    0,
    'new operator pod',
  );
  pod.problem = { ...span, ...trouble };
  if (trouble.kind !== 'crash-loop') {
    scene.version.failures.push({
      ...after(PROGRESS_DEADLINE, span),
      reason: 'WorkloadNotProgressing',
      message: `deployment ${namespace}/${deployment} is Progressing=False: ProgressDeadlineExceeded: ${deadlineMessage(pod)}`,
      summary: `the workload ${namespace}/${deployment} cannot roll out`,
    });
  }
  return pod;
}

const podFault = (
  kind: PodProblem,
  name: string,
  title: string,
  grace: Grace | null,
  error?: string,
): FaultDefinition => ({
  name,
  title,
  grace,
  within: 'operator',
  inject: holdOperator((scene, operator, span) => [
    `Pod/${breakNewPod(scene, operator, span, { kind, error }).name}`,
  ]),
});

const pullFault = (name: string, title: string, error: string): FaultDefinition =>
  podFault('image-pull', name, title, GRACE.failure, error);

function cordonOnlyNode(scene: Scene, operator: OperatorPlan, span: Span): string[] {
  const { length } = scene.nodes;
  const error = `0/${length} nodes are available: 1 node(s) were unschedulable, ${length - 1} node(s) didn't match Pod's node affinity/selector.`;
  const pod = breakNewPod(scene, operator, span, { kind: 'unschedulable', error });
  pod.spec = { nodeSelector: { 'kubernetes.io/hostname': pod.node.name } };
  pod.node.cordons.push(span);
  return [`Node/${pod.node.name}`, `Pod/${pod.name}`];
}

/** The failed Job stays when the fault clears, and is then no longer the latest. */
function failJob(scene: Scene, { name, namespace, degraded }: OperatorPlan, span: Span): string[] {
  const cronJob = { namespace, name: `${name}-pruner`, image: componentImage(scene.origin, 'cli') };
  const runAt = (at: number, failed = false): JobRun => ({
    name: `${cronJob.name}-${Math.floor(scene.clock.timeAt(at) / 60_000)}`,
    at,
    failed,
  });
  const failure = runAt(span.from, true);
  scene.extras.push(...cronJobTracks(scene, cronJob, [runAt(span.from - DAY), failure, runAt(span.until)]));
  const message = 'PrunerDegraded: Job has reached the specified backoff limit';
  degraded.push({ ...span, reason: 'PrunerJobFailed', message });
  return [`Job/${failure.name}`];
}

function hangNetworkRollout(healthy: Plan, at: number): Injection {
  const run = choiceAt(named(healthy.operators, 'network').runs, 1, 'network update');
  const start = run.deployed + 0.5 + at * 0.6 * (run.minutes - 1);
  return {
    start,
    holds: { 'operator/network': start },
    show(scene, span) {
      const { namespace, name, pods } = named(scene.daemonSets, NETWORK_DAEMON);
      const pod = choiceAt(
        pods.filter(({ created }) => run.deployed < created && created < start),
        1,
        'new network pod',
      );
      pod.problem = { from: pod.created, until: span.until, kind: 'never-ready' };
      named(scene.operators, 'network').degraded.push({
        ...after(10, span),
        reason: 'RolloutHung',
        message: `DaemonSet "/${namespace}/${name}" rollout is not making progress - last change ${scene.clock.stamp(start)}`,
      });
      return ['ClusterOperator/network', `DaemonSet/${name}`];
    },
  };
}

function stallMachineConfig(healthy: Plan): Injection {
  const { deployed } = choiceAt(named(healthy.operators, 'machine-config').runs, 1, 'machine-config update');
  const renders = Object.fromEntries(healthy.pools.map(({ name }) => [`render/${name}`, deployed]));
  return {
    start: deployed,
    holds: { ...renders, 'operator/machine-config': deployed },
    show: () => ['ClusterOperator/machine-config'],
  };
}

const ROUTE_FAILURES = [
  [
    'ingress',
    'IngressUnavailable',
    'The "default" ingress controller reports Available=False: LoadBalancerReady=False',
  ],
  [
    'console',
    'RouteHealth_FailedGet',
    'RouteHealthAvailable: failed to GET route: context deadline exceeded',
  ],
  [
    'authentication',
    'OAuthServerRouteEndpointAccessibleController_EndpointUnavailable',
    'OAuthServerRouteEndpointAccessibleControllerAvailable: context deadline exceeded',
  ],
] as const;

function breakRoutes(healthy: Plan): Injection {
  const { deployed } = choiceAt(named(healthy.operators, 'ingress').runs, 1, 'ingress update');
  return {
    start: deployed,
    holds: Object.fromEntries(ROUTE_FAILURES.map(([name]) => [`operator/${name}`, deployed])),
    show(scene, span) {
      for (const [name, reason, message] of ROUTE_FAILURES)
        named(scene.operators, name).unavailable.push({ ...span, reason, message });
      return ['ClusterOperator/ingress'];
    },
  };
}

export const OPERATOR_FAULTS: FaultDefinition[] = [
  {
    name: 'silent-operator',
    title: 'An operator stalls without a symptom',
    grace: GRACE.silent,
    within: 'operator',
    inject: holdOperator(() => []),
  },
  {
    name: 'silent-machine-config',
    title: 'machine-config stalls without a symptom',
    grace: GRACE.silentMachineConfig,
    inject: stallMachineConfig,
  },
  podFault('crash-loop', 'crash-loop', "An operator's pod crash-loops", GRACE.failure),
  podFault('image-pull', 'image-pull', "An operator's image cannot be pulled", GRACE.failure),
  pullFault('pull-unauthorized', "An operator's image needs other credentials", PULL_ERRORS.unauthorized),
  pullFault('pull-no-mirror', "An operator's image has no mirror", PULL_ERRORS.noMirror),
  pullFault('pull-dns', "The registry's name does not resolve", PULL_ERRORS.dns),
  pullFault('pull-certificate', "The registry's certificate is not trusted", PULL_ERRORS.certificate),
  podFault('pull-hangs', 'pull-hangs', 'A pull hangs without an error', null),
  podFault(
    'crash-loop',
    'crash-on-certificate',
    "An operator's pod crashes on an expired certificate",
    GRACE.failure,
    'Get "https://172.30.0.1:443/version": tls: failed to verify certificate: x509: certificate has expired or is not yet valid',
  ),
  podFault('unschedulable', 'unschedulable', "An operator's pod fits on no node", null),
  podFault('creating', 'stuck-creating', "An operator's container is never created", null),
  podFault('never-ready', 'never-ready', "An operator's pod never becomes ready", null),
  {
    name: 'only-node-cordoned',
    title: "An operator's pod fits only on a cordoned node",
    grace: null,
    within: 'operator',
    inject: holdOperator(cordonOnlyNode),
  },
  {
    name: 'daemon-set-stuck',
    title: 'A DaemonSet does not roll out',
    grace: null,
    inject: hangNetworkRollout,
  },
  {
    name: 'operator-degraded',
    title: 'An operator is degraded',
    grace: GRACE.degraded,
    within: 'operator',
    inject: holdOperator((_, operator, span) => {
      const message =
        'SyncDegraded: failed to apply the operand configuration: the trusted CA bundle holds no valid certificate';
      operator.degraded.push({ ...span, reason: 'Sync_InvalidConfiguration', message });
      return [];
    }),
  },
  {
    name: 'job-failed',
    title: "The latest run of an operator's CronJob failed",
    grace: GRACE.degraded,
    within: 'operator',
    inject: holdOperator(failJob),
  },
  {
    name: 'operator-unavailable',
    title: 'An operator is unavailable',
    grace: GRACE.unavailable,
    within: 'operator',
    inject: holdOperator((_, operator, span) => {
      const message = 'HealthCheckAvailable: the operand does not answer: context deadline exceeded';
      operator.unavailable.push({ ...span, reason: 'HealthCheck_Failed', message });
      return [];
    }),
  },
  {
    name: 'routes-down',
    title: 'Ingress is down, and takes two operators with it',
    grace: GRACE.unavailable,
    inject: breakRoutes,
  },
];
