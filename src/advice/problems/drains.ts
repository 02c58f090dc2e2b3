import { consolePath, podsPath } from '../../cluster/console-paths';
import { isVirtualMachinePod } from '../../cluster/eviction';
import { isFinalRefusal } from '../../cluster/messages/drain';
import { ofKind, qualifiedName, resourceKey } from '../../cluster/resource';
import { readPodsWithoutWorkload, readVirtualMachines } from '../../diagnosis/detect/drain/forecast';
import type { Graded } from '../../diagnosis/grade';
import { groupBy } from '../../shared/ordering';
import { nameList, sentences, type Translate } from '../../shared/text';
import type { Context } from '../actions/action';
import { quote } from '../causes';
import { oc, ocOn } from '../commands';
import { findConfiguration } from '../errors/admission';
import { hiddenCauseSentence } from '../missing-data';
import { changeInfrastructure, changeObject, inspect, lookAt, type Step } from '../steps';
import type { Advice, AdviceContext, Body, Checks, Explanation } from './advice';
import { readControllerLog } from './node-updates';

/** What is known of drains that do not end, when no pod and budget prove why. */
function unexplained(
  title: string,
  lead: string,
  { all, objects, t }: AdviceContext<'drain-slow' | 'drain-timed-out'>,
): Explanation {
  const pods = ofKind(objects, 'Pod').slice(0, 10);
  const errors = all.flatMap(({ drain }) => drain.errors);
  const missing = all.flatMap(({ drain }) => drain.missing);
  const final = errors.find(isFinalRefusal);
  const isRefused = errors.some(({ terminating, webhook }) => !terminating && !webhook);
  const namespace = pods[0]?.namespace;
  return {
    title,
    detail: sentences(
      lead,
      namespace && t('Pods that have not left: {{names}}.', { names: nameList(pods.map(qualifiedName), t) }),
      final && t('Waiting will not help.'),
      !final && isRefused && t('Their eviction is refused, so a PodDisruptionBudget is the likely cause.'),
      hiddenCauseSentence(missing, t),
      quote(final?.text, t),
    ),
    resources: [...ofKind(objects, 'Node'), ...pods],
    steps: [
      readControllerLog(t('See which pods the drain waits for')),
      {
        text: t('Look for a PodDisruptionBudget that allows no disruption'),
        command: oc('get', 'poddisruptionbudgets', ...(namespace ? ['-n', namespace] : ['-A'])),
      },
      changeObject(t('Remove what keeps the pods, or let them finish. The drain tries again by itself.')),
    ],
  };
}

function webhookSteps(problem: Graded<'webhook-unreachable'>, t: Translate): Body {
  const { object, webhooks, backend } = problem;
  const [webhook] = webhooks;
  if (!webhook) {
    const find = findConfiguration(object.name, t);
    return { steps: [find, changeObject(t('Bring back the pods behind the Service that it names.'))] };
  }
  const { configuration, definition } = webhook;
  const steps = [{ ...lookAt(configuration, t), command: ocOn('get', configuration, '-o', 'yaml') }];
  // A request passes only when none of them refuses it.
  const last = [...groupBy(webhooks, (one) => resourceKey(one.configuration)).values()].map(
    (group): Step => ({
      action: 'ignore-webhooks',
      webhooks: group,
      alternative: !backend.refusedReplicaSet,
    }),
  );
  if (backend.refusedReplicaSet) return { steps, last };
  const namespace = definition.clientConfig?.service?.namespace;
  const restore: Step = namespace
    ? {
        action: 'change-object',
        text: t(
          'Bring back the pods behind the webhook. If its application was uninstalled, have its owner delete the configuration.',
        ),
        url: podsPath(namespace),
        command: oc('-n', namespace, 'get', 'pods,endpointslices'),
      }
    : changeInfrastructure(
        t("Make sure that the API server can reach the webhook's URL, and trusts its certificate."),
      );
  return { steps, otherwise: [restore], last };
}

export const DRAIN_ADVICE = {
  'webhook-unreachable'(problem, { t }) {
    const { object, callers, webhooks, backend, intercepts, isSelective } = problem;
    const { name } = object;
    const [first, ...others] = webhooks.map(({ definition }) => definition);
    const names = nameList(others, t);
    const service = backend.hasReadyPod === false ? first?.clientConfig?.service : undefined;
    const needed = {
      evictions: t('Webhook {{name}} must admit evictions, and refuses them while it is down.', { name }),
      pods: t('Webhook {{name}} must admit new pods, so evicted pods are not replaced while it is down.', {
        name,
      }),
      'platform-objects': t(
        'Webhook {{name}} must admit kinds of objects that an update changes, and refuses them while it is down.',
        { name },
      ),
    };
    return {
      ...webhookSteps(problem, t),
      title: t('Admission webhook {{name}} does not answer', { name }),
      detail: sentences(
        intercepts && callers.length === 0
          ? needed[intercepts]
          : t('The API server refuses every request that this webhook has to admit.'),
        isSelective && t('It applies only to what its selectors match.'),
        names && t('The same applies to {{names}}.', { names }),
        service
          ? t('Its Service {{name}} in namespace {{namespace}} has no ready pod.', service)
          : quote(callers[0]?.message?.text, t),
        backend.refusedReplicaSet &&
          t('The webhook also has to admit its own pod, so it cannot come back by itself.'),
      ),
    };
  },

  'drain-refused-by-webhook': ({ error: { webhook, pod, namespace } }, { drainingNodes: nodes, t }) => ({
    title: t('Admission webhook {{webhook}} blocks the drain of {{nodes}}', { webhook, nodes }),
    detail: t(
      'Admission webhook {{webhook}} refuses the eviction of pod {{pod}} in namespace {{namespace}}.',
      { webhook, pod, namespace },
    ),
    // Such a webhook protects the pod on purpose, so the remedy for one that denies the platform does not apply.
    remedy: [
      findConfiguration(webhook, t),
      changeObject(
        t('Do what its message asks, or repair the Service behind it. The drain tries again by itself.'),
      ),
    ],
  }),

  'drain-blocked-by-terminating-pod'({ cause: pod, finalizers: all }, { drainingNodes: nodes, t }) {
    const finalizers = nameList(all, t);
    const values = { pod: pod.name, name: pod.name, namespace: pod.namespace, nodes, finalizers };
    const text = t(
      "Check the node's kubelet and the pod's volumes: one that will not unmount keeps the pod.",
    );
    return {
      title: t('Pod {{pod}} does not terminate, and blocks the drain of {{nodes}}', values),
      detail: sentences(
        t('Pod {{name}} in namespace {{namespace}} is past its own grace period and still there.', values),
        finalizers &&
          t(
            'It is held by its finalizers: {{finalizers}}. Check the controller that should remove them.',
            values,
          ),
      ),
      steps: [
        inspect(t("Read the pod's events"), pod),
        finalizers ? { action: 'remove-finalizers', pod, alternative: true } : text,
      ],
    };
  },

  'drain-timed-out'(_, context) {
    const { subjects: nodes, t } = context;
    const lead = t(
      'Pods did not leave within an hour. The node is marked as degraded, and the drain keeps retrying.',
    );
    return unexplained(t('The drain of {{nodes}} has timed out', { nodes }), lead, context);
  },

  'drain-slow'(_, context) {
    const { update, subjects: nodes, t } = context;
    const lead =
      update.topology === 'hosted'
        ? t('A NodePool retries a drain with no time limit, unless it has a nodeDrainTimeout.')
        : t('The cluster itself reports nothing until a drain has run for an hour.');
    return unexplained(t('The drain of {{nodes}} is taking too long', { nodes }), lead, context);
  },

  'next-pod-without-controller'({ cause }, { objects, subjects, t }) {
    const values = { names: nameList(objects, t), namespace: cause.namespace };
    const save = t("With the pod's owner, save its definition and any data that is still needed");
    return {
      title: t('A drain will delete {{names}} for good', { names: subjects }),
      detail: sentences(
        t('No controller owns {{names}} in namespace {{namespace}}.', values),
        t('Such a pod does not block a drain, but nothing creates it again, and its emptyDir data is lost.'),
      ),
      steps: [
        { text: save, url: consolePath(cause), command: ocOn('get', cause, '-o', 'yaml') },
        changeObject(t('If it must keep running, have a Deployment or a StatefulSet run it.')),
      ],
    };
  },
} satisfies Advice;

const needsDrains = ({ update, t }: Context): string | false =>
  update.topology === 'single-node' && t('A single node is not drained.');

/** The kind is absent from a cluster without virtualization, but also from a dump that left it out. */
function needsVms(context: Context): string | false {
  const pods = readPodsWithoutWorkload(context);
  const hasNone = pods.state === 'ready' && !pods.items.some(isVirtualMachinePod);
  return (
    hasNone && readVirtualMachines(context).items.length === 0 && context.t('No virtual machine is running.')
  );
}

export const DRAIN_CHECKS: Checks = {
  /** A PodDisruptionBudget can never allow the eviction of a pod on a node that will be drained. */
  'next-budget-impossible': {
    label: (t) => t('PodDisruptionBudget limits'),
    problems: ['drain-blocked-by-budget', 'budget-not-evaluated'],
    whyNotApplicable: needsDrains,
  },
  /** A PodDisruptionBudget allows no eviction, since a replica is not ready or its Operator holds it. */
  'next-budget-spent': {
    label: (t) => t('Replicas under PodDisruptionBudgets'),
    problems: ['drain-waits-for-operator', 'drain-waits-for-replicas'],
    whyNotApplicable: needsDrains,
  },
  /** A pod is under more than one PodDisruptionBudget. */
  'next-budgets-overlap': {
    label: (t) => t('Overlapping PodDisruptionBudgets'),
    problems: ['drain-blocked-by-two-budgets'],
    whyNotApplicable: needsDrains,
  },
  /** In a rehearsal of the drains, one waits for a replacement that cannot run, however the scheduler breaks ties. */
  'next-drain-rehearsal': {
    label: (t) => t('Rehearsal of the drains'),
    problems: ['drain-blocked-by-replacement', 'budget-not-rehearsed'],
    lists: ['Node', 'MachineConfigPool'],
    whyNotApplicable: needsDrains,
  },
  /** A pod has been terminating for 10 minutes past its grace period, so a drain will wait for it too. */
  'next-pod-terminating': {
    label: (t) => t('Terminating pods'),
    problems: ['drain-blocked-by-terminating-pod'],
    whyNotApplicable: needsDrains,
  },
  /** A virtual machine must migrate live and cannot, or will be shut down. */
  'next-virtual-machine': {
    label: (t) => t('Virtual machines'),
    problems: ['drain-blocked-by-virtual-machine'],
    whyNotApplicable: (context) => needsDrains(context) || needsVms(context),
  },
  /** A running pod has no controller, so a drain deletes it for good. */
  'next-pod-without-controller': {
    label: (t) => t('Pods without a controller'),
    whyNotApplicable: needsDrains,
  },
  /** A webhook with `failurePolicy: Fail` has no ready pod, and must admit evictions, pods or objects of the platform. */
  'next-webhook-down': { label: (t) => t('Admission webhooks'), problems: ['webhook-unreachable'] },
};
