// For the pods, workloads and Jobs that a cluster Operator runs.
import { lastWordsIn } from '../../cluster/messages/errors';
import type { PodFaultType } from '../../cluster/pod-fault';
import { kindAndName, operatorResource, type Resource, resourceOf } from '../../cluster/resource';
import { readManagedCordons } from '../../diagnosis/detect/node/evidence';
import { groupBy, unique } from '../../shared/ordering';
import { nameList, sentences, type Translate, type Values } from '../../shared/text';
import { operatorsReportedSlow } from '../../update/operator-waits';
import type { OperatorStatus } from '../../update/update';
import { ocOn } from '../commands';
import { askSupport, changeObject, inspect, listPods, lookAt, type Step } from '../steps';
import type { Advice, Advise } from './advice';
import { unavailableNodeSteps } from './pauses';

type PodId = `operator-pod-${PodFaultType}`;

/** An Operator can report the new version well before what it runs does. */
export const laggingSentence = ({ laggingOperands }: OperatorStatus, t: Translate): string | false =>
  laggingOperands.length > 0 &&
  t('Operands still at an older version: {{operands}}.', { operands: nameList(laggingOperands, t) });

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

const namesOf = (workload: Resource, { name }: OperatorStatus): Values => ({
  ...kindAndName(workload),
  operator: name,
});

export const WORKLOAD_ADVICE = {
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
    title: t('{{kind}} {{name}} of cluster Operator {{operator}} cannot roll out', namesOf(resource, status)),
    otherwise: [lookAt(resource, t)],
  }),
  'operator-job-failed'(problem, { t }) {
    const { status, resource, pod, since, output, message } = problem;
    const words = lastWordsIn(output);
    const look: Step = pod
      ? {
          text: t('Read the log of the failed run'),
          command: ocOn('logs', resourceOf('Pod', pod), '--tail=100'),
        }
      : lookAt(resource, t);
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
      title: t('{{kind}} {{name}} of cluster Operator {{operator}} has failed', namesOf(resource, status)),
      detail: sentences(
        t('The Operator is not healthy until a later run succeeds.'),
        words &&
          !message &&
          t('Its last output is from then, and may no longer be true: {{words}}', { words }),
      ),
      otherwise: [look],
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
} satisfies Advice;
