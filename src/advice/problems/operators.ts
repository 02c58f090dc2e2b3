import { lastWordsIn } from '../../cluster/messages/errors';
import type { PodFaultType } from '../../cluster/pod-fault';
import { operatorResource, resourceOf } from '../../cluster/resource';
import type { Facts } from '../../diagnosis/detect/detector';
import { readManagedCordons } from '../../diagnosis/detect/node/evidence';
import { readOperators } from '../../diagnosis/detect/operator/evidence';
import { isFromReboots } from '../../diagnosis/detect/operator/missing-nodes';
import { type OnOperator, OPERATOR_DETECTORS } from '../../diagnosis/detect/operator/problems';
import { hasOutlastedUpdate } from '../../diagnosis/grade/operators';
import type { Grade } from '../../diagnosis/grade/severity';
import { groupBy, unique } from '../../shared/ordering';
import { nameList, sentences, type Translate } from '../../shared/text';
import { isAfter } from '../../shared/time';
import { operatorsReportedSlow } from '../../update/operator-waits';
import { isApplying, type OperatorStatus } from '../../update/update';
import { ocColumns, ocOn } from '../commands';
import { operatorAdvice } from '../leads';
import { hiddenCauseSentence } from '../missing-data';
import { diskPressureRemedy } from '../scheduling';
import {
  askSupport,
  changeInfrastructure,
  changeObject,
  inspect,
  interrupt,
  listPods,
  lookAt,
  readKubeletLog,
  readRuntimeLog,
  type Step,
} from '../steps';
import { type Advice, type AdviceContext, type Advise, type Checks, type Explanation, idsOf } from './advice';
import { unavailableNodeSteps } from './pauses';

type PodId = `operator-pod-${PodFaultType}`;

/** An Operator can report the new version well before what it runs does. */
export const laggingSentence = ({ laggingOperands }: OperatorStatus, t: Translate): string | false =>
  laggingOperands.length > 0 &&
  t('Operands still at an older version: {{operands}}.', { operands: nameList(laggingOperands, t) });

function consequence({ status, severity }: OnOperator & Grade, context: AdviceContext): string | undefined {
  const { update, isPreflight, t } = context;
  if (isPreflight) return t('An update waits at this Operator until it is healthy.');
  if (update.stage === 'none') return undefined;
  if (!isApplying(update)) return t('It does not block the remaining nodes.');
  if (status.notAwaited === 'overridden') return t('An override keeps the update from waiting for it.');
  if (status.state === 'waiting')
    return t('The update has not reached it yet, and will wait there until it is healthy.');
  if (severity !== 'info') return t('The update cannot continue until the Operator is healthy.');
  if (!isAfter(status.unhealthySince, update.startedAt))
    return t('That began before this update, and its new version may clear it.');
  if (hasOutlastedUpdate(status, context)) return t('That has lasted longer than is usual in an update.');
  return isFromReboots(status.unhealthyCondition, context)
    ? t('That is expected while a node drains or reboots.')
    : t('That is common for a few minutes during an update.');
}

function unhealthyOperator(problem: Facts & OnOperator & Grade, context: AdviceContext): Explanation {
  const { status, severity } = problem;
  const { name, health } = status;
  const { t } = context;
  const otherwise =
    health === 'degraded'
      ? t('Cluster Operator {{name}} is degraded', { name })
      : t('Cluster Operator {{name}} reports an unknown status', { name });
  const missing = severity === 'info' ? [] : (readOperators(context).get(name)?.missing ?? []);
  const advice = operatorAdvice(status, problem, context);
  return {
    ...advice,
    title: health === 'unavailable' ? t('Cluster Operator {{name}} is not available', { name }) : otherwise,
    detail: sentences(consequence(problem, context), advice.detail, hiddenCauseSentence(missing, t)),
  };
}

const failingPods =
  (title: (name: string, count: number, t: Translate) => string): Advise<PodId> =>
  ({ status, isOwn, severity }, { all, update, now, t }) => {
    const byOperator = groupBy(all, (problem) => problem.status);
    const number = new Set(all.map(({ fault }) => fault.pod)).size;
    const role = isOwn
      ? t("The Operator's own pod is failing, so its conditions may be out of date.")
      : t('A failing pod in a namespace of this Operator is the likely cause.');
    const isNoticed =
      status.unhealthyCondition !== undefined || operatorsReportedSlow(update, now).includes(status.name);
    return {
      title: title(nameList([...byOperator.keys()], t), byOperator.size, t),
      detail: sentences(
        laggingSentence(status, t),
        byOperator.size > 1 ? t('These Operators likely share one cause.') : role,
        number > 1 && t('Pods with this fault: {{number}}.', { number }),
        severity === 'info' && !isNoticed && t('Brief faults are common during an update.'),
      ),
      resources: [...byOperator].flatMap(([operator, pods]) => [
        operatorResource(operator),
        ...(pods[0].related ?? []),
        ...pods.slice(0, 5).map(({ object }) => object),
      ]),
    };
  };

export const OPERATOR_ADVICE = {
  'operator-dependency-failing'(problem, context) {
    const { status, operators, host: node } = problem;
    const { t } = context;
    const values = { name: status.name, node, names: nameList(operators, t) };
    const advice = operatorAdvice(status, problem, context);
    return {
      ...advice,
      title: node
        ? t('Cluster Operator {{name}} fails on node {{node}}, and others depend on it', values)
        : t('Cluster Operator {{name}} is failing, and others depend on it', values),
      detail: sentences(
        t('The errors of these cluster Operators likely come from it: {{names}}.', values),
        advice.detail,
      ),
    };
  },

  'node-fails-operators'({ node: { name, config }, operators, fault }, { t }) {
    const full = config.pressure === 'DiskPressure' ? diskPressureRemedy([name], t) : undefined;
    const before = t('Fix what the logs name. Go on to a reboot only if they name nothing.');
    const byLogs: Step[] = [
      readKubeletLog(name, t),
      readRuntimeLog(name, t),
      { action: 'reboot-node', node: name, before },
    ];
    const names = nameList(operators, t);
    return {
      title: t('Pods of the platform fail on node {{name}}', { name }),
      detail: sentences(
        t(
          'The faults of these cluster Operators are all on this node, so the node is the likely cause: {{names}}.',
          { names },
        ),
        full?.meaning,
      ),
      // With no known error the pods only show that the node is at fault, and the node is what to repair.
      remedy: full?.steps ?? (fault?.message?.error ? undefined : byLogs),
    };
  },

  'operator-pod-crash-loop': failingPods((name, _, t) =>
    t('A pod of cluster Operator {{name}} keeps crashing', { name }),
  ),
  'operator-pod-image-pull': failingPods((name, count, t) =>
    t('Pods of cluster Operators {{name}} cannot pull their images', {
      name,
      count,
      defaultValue_one: 'A pod of cluster Operator {{name}} cannot pull its image',
    }),
  ),
  'operator-pod-unschedulable': failingPods((name, count, t) =>
    t('Pods of cluster Operators {{name}} cannot be scheduled', {
      name,
      count,
      defaultValue_one: 'A pod of cluster Operator {{name}} cannot be scheduled',
    }),
  ),
  'operator-pod-creating': failingPods((name, _, t) =>
    t('A pod of cluster Operator {{name}} is stuck starting', { name }),
  ),
  'operator-pod-not-ready': failingPods((name, _, t) =>
    t('A pod of cluster Operator {{name}} does not become ready', { name }),
  ),

  'operator-deployment-failing': ({ status, resource }, { t }) => ({
    title: t('{{kind}} {{name}} of cluster Operator {{operator}} cannot roll out', {
      kind: resource.kind,
      name: resource.name,
      operator: status.name,
    }),
    otherwise: [lookAt(resource, t)],
  }),
  'operator-job-failed'(problem, { t }) {
    const { status, resource, pod, since, output, message } = problem;
    const words = lastWordsIn(output);
    const look: Step[] = pod
      ? [
          {
            text: t('Read the log of the failed run'),
            command: ocOn('logs', resourceOf('Pod', pod), '--tail=100'),
          },
        ]
      : [lookAt(resource, t)];
    const again: Step =
      resource.kind === 'Pod'
        ? {
            action: 'redeploy-static-pods',
            namespace: resource.namespace ?? '',
            failing: pod?.spec?.nodeName,
            since,
          }
        : { action: 'rerun-job', ...problem };
    return {
      title: t('{{kind}} {{name}} of cluster Operator {{operator}} has failed', {
        kind: resource.kind,
        name: resource.name,
        operator: status.name,
      }),
      detail: sentences(
        t('The Operator is not healthy until a later run succeeds.'),
        words &&
          !message &&
          t('Its last output is from then, and may no longer be true: {{words}}', { words }),
      ),
      otherwise: look,
      last: [again, askSupport(t, status.name)],
    };
  },
  'pod-waits-for-cordoned-node'({ owner }, context) {
    const { all, t } = context;
    const cordoned = unique(all.map(({ node }) => node));
    const fewer = t(
      'If you configure that workload, give it another node that it may use, or fewer replicas.',
    );
    return {
      title: t('A pod of {{name}} waits for {{nodes}} to be uncordoned', {
        name: owner.name,
        nodes: nameList(cordoned, t, 1),
      }),
      detail: t('The update will not lift that cordon.'),
      remedy: [
        ...cordoned
          .slice(0, 1)
          .flatMap((node) => unavailableNodeSteps(node, t, readManagedCordons(context).get(node.name))),
        { ...changeObject(fewer), alternative: true },
      ],
    };
  },
  'pod-network-broken'({ unreached, operators }, { update, t }) {
    const names = nameList(unreached, t);
    const hasNewOs = update.nodes.some(({ reached }) => reached);
    const driver = t(
      'If it began when nodes booted the new OS, suspect their network driver: compare ethtool -k between an updated node and an older one, and turn off the offload of UDP tunnels.',
    );
    return {
      title: t('Pods cannot reach each other over the pod network'),
      detail: sentences(
        names
          ? t("The cluster's own connectivity checks do not reach the pods on {{names}}.", { names })
          : t('The pods of several Operators are ready, and none of them answers.'),
        t('The errors of these cluster Operators likely come from it: {{names}}.', {
          names: nameList(operators, t),
        }),
      ),
      steps: [
        {
          text: t('See between which nodes connections fail'),
          command: ocColumns(
            'podnetworkconnectivitychecks',
            'REACHABLE:.status.conditions[0].status',
            'openshift-network-diagnostics',
          ),
        },
        changeInfrastructure(
          t(
            "Let the overlay's traffic pass between all nodes: open UDP port 6081, or 4789 with OpenShift SDN, and make the network's MTU at least 100 more than the cluster's.",
          ),
        ),
        ...(hasNewOs ? [interrupt(driver)] : []),
        askSupport(t),
      ],
    };
  },

  'daemonset-not-rolling-out'({ status, daemonSet, down }, { t }) {
    const resource = resourceOf('DaemonSet', daemonSet);
    const { updatedNumberScheduled: done = 0, desiredNumberScheduled: total } = daemonSet.status ?? {};
    const values = { name: resource.name, operator: status.name, done, total, names: nameList(down, t) };
    return {
      title: t('DaemonSet {{name}} of cluster Operator {{operator}} does not roll out', values),
      detail: sentences(
        t('DaemonSet {{name}} has updated {{done}} of {{total}} pods, and has stopped.', values),
        down.length > 0 &&
          t(
            'It likely waits for these nodes, which are not ready or are short of disk space: {{names}}.',
            values,
          ),
      ),
      steps: [
        inspect(t('Look at the DaemonSet'), resource),
        listPods(t('Find the pod that is not ready, and repair it or its node'), resource.namespace),
      ],
    };
  },

  'operators-share-error': (problem, context) => ({
    ...operatorAdvice(problem.status, problem, context),
    title: context.t('Cluster Operators {{names}} fail with the same error', { names: context.subjects }),
  }),

  'ingress-down'(problem, context) {
    const { t } = context;
    const names = nameList(problem.operators, t);
    const advice = operatorAdvice(problem.status, problem, context);
    return {
      ...advice,
      title: t('Cluster Operator ingress is not healthy, and routes do not answer'),
      detail: sentences(
        t('These cluster Operators probe routes, and likely fail because of it: {{names}}.', { names }),
        advice.detail,
      ),
    };
  },

  'operator-unavailable': unhealthyOperator,
  'operator-degraded': unhealthyOperator,
} satisfies Advice;

export const OPERATOR_CHECKS: Checks = {
  /** A cluster Operator is degraded or unavailable. Any update stops when it gets there. */
  'next-operator-unhealthy': {
    label: (t) => t('Cluster Operator health'),
    problems: idsOf(OPERATOR_DETECTORS),
    lists: ['ClusterOperator'],
  },
};
