import {
  barePodsAmong,
  cannotCount,
  countsReplicas,
  missingPods,
  relaxedLimit,
} from '../../cluster/eviction';
import type { Pod, PodDisruptionBudget, ResourceQuota } from '../../cluster/objects';
import { isPodReady } from '../../cluster/pod-fault';
import { ownerOf, type Resource, resourceOf } from '../../cluster/resource';
import { isManagedBudget, isManagedObject } from '../../cluster/safeguards';
import type { Webhook } from '../../diagnosis/detect/webhook/configurations';
import { type Command, ocChange, ocChangeOn, ocPatch } from '../commands';
import { leaveBudgetSentence } from '../safeguards';
import {
  asWorded,
  type Change,
  type Context,
  defineAction,
  fails,
  type Need,
  setBack,
  unread,
  type Worded,
} from './action';

const REPLACING_KINDS = ['ReplicaSet', 'ReplicationController', 'StatefulSet', 'DaemonSet'];

export const hasReplacement = ({ metadata }: Pod): boolean =>
  metadata.ownerReferences?.some(({ controller, kind }) => controller && REPLACING_KINDS.includes(kind)) ??
  false;

/** A Job counts a lost pod as a failure, and what any other owner does is not known. */
export const isReplaced: Need<{ pod: Pod }> = ({ pod }, { t }) => {
  const { name, ownerReferences } = pod.metadata;
  const owner = ownerReferences?.find(({ controller }) => controller);
  if (hasReplacement(pod)) return undefined;
  // A static pod belongs to its node, and to delete it restarts nothing.
  return owner && owner.kind !== 'Node'
    ? unread(
        t('Do not delete pod {{name}} until you know that {{kind}} {{owner}} creates it again.', {
          kind: owner.kind,
          owner: owner.name,
          name,
        }),
      )
    : fails(t('Do not delete pod {{name}}: no controller would replace it.', { name }));
};

interface OnBudget {
  budget: PodDisruptionBudget;
}

/** `kept` are the pods that must leave, and `covered` all that the budget selects, where they were read. */
type Relaxation = OnBudget & { kept: readonly Pod[]; covered: readonly Pod[] | undefined };

const isHandWritten: Need<OnBudget> = ({ budget }, { t }) =>
  isManagedBudget(budget) ? fails(leaveBudgetSentence(budget, t)) : undefined;

/** The one eviction that the new limit gives must not be spent already, unless on the very pods that are to leave. */
const letsPodsLeave: Need<Relaxation> = ({ budget, kept, covered }, { t }) => {
  const { name } = budget.metadata;
  if (!covered && !countsReplicas(budget) && (kept.length === 0 || cannotCount(budget)))
    return unread(
      t(
        'The pods of PodDisruptionBudget {{name}} could not be read. Before you relax it, see that they are ready and that a controller replaces them.',
        { name },
      ),
    );
  const areKeptUnready = kept.length > 0 && !kept.some(isPodReady);
  return missingPods(budget, covered) === 0 || areKeptUnready
    ? undefined
    : fails(
        t(
          'A pod of PodDisruptionBudget {{name}} is missing or not ready, so allowing one eviction would free no other. Repair that pod first.',
          { name },
        ),
      );
};

type Widening = OnBudget & { pods: readonly Pod[]; by: number };

/** The replicas of a StatefulSet often vote, and stop serving without a majority. */
const keepsMajority: Need<Widening> = ({ budget: { metadata, status }, pods, by }, { t }) => {
  const { desiredHealthy = 0, expectedPods = 0 } = status ?? {};
  const isStateful = pods.some((pod) => ownerOf(pod)?.kind !== 'ReplicaSet');
  return isStateful && 2 * (desiredHealthy - by) <= expectedPods
    ? fails(
        t(
          'Do not relax PodDisruptionBudget {{name}} unless the workload can lose its quorum: the drain would take half of its pods or more.',
          { name: metadata.name },
        ),
      )
    : undefined;
};

const isOwnQuota: Need<{ quota: ResourceQuota }> = ({ quota }, { t }) =>
  isManagedObject(quota)
    ? fails(
        t('An Operator manages ResourceQuota {{name}}. Raise it through that Operator.', {
          name: quota.metadata.name,
        }),
      )
    : undefined;

const restoreLimit = ({ budget: { spec } }: OnBudget, { t }: Context): Change =>
  spec?.minAvailable === undefined
    ? setBack('maxUnavailable', spec?.maxUnavailable ?? 0, t)
    : setBack('minAvailable', spec.minAvailable, t);

const EVICT_UNREADY = { unhealthyPodEvictionPolicy: 'AlwaysAllow' };

const patchBudget = (budget: PodDisruptionBudget, spec: object): Command =>
  ocPatch(resourceOf('PodDisruptionBudget', budget), { spec });

/** Those of one configuration. */
interface OnWebhooks {
  webhooks: readonly [Webhook, ...Webhook[]];
}

const setFailurePolicy = ({ webhooks }: OnWebhooks, failurePolicy: string): Command =>
  ocPatch(
    webhooks[0].configuration,
    { webhooks: webhooks.map(({ definition: { name } }) => ({ name, failurePolicy })) },
    'strategic',
  );

const hasNoOperator: Need<OnWebhooks> = ({ webhooks }, { t }) =>
  webhooks.some(({ isManaged }) => isManaged)
    ? fails(
        t(
          'An Operator manages {{name}}, and would undo a change to it. Repair the webhook through that Operator.',
          { name: webhooks[0].configuration.name },
        ),
      )
    : undefined;

export const WORKLOAD_ACTIONS = {
  'delete-pod': defineAction<Worded & { pod: Pod }>({
    needs: [isReplaced],
    disruptive: true,
    change: ({ text, pod }) => ({ text, command: ocChangeOn('delete', resourceOf('Pod', pod)) }),
  }),
  'delete-finished-pods': defineAction<{ pods: readonly Pod[] }>({
    disruptive: true,
    change: ({ pods }, { t }) => ({
      text: t(
        'With their owner, delete the pods that have finished. Their logs go with them. Give such pods other labels, or they will block the next update too.',
      ),
      command: ocChange(
        '-n',
        pods[0]?.metadata.namespace ?? '',
        'delete',
        ...pods.slice(0, 20).map(({ metadata }) => `pod/${metadata.name}`),
      ),
    }),
  }),
  'remove-finalizers': defineAction<{ pod: Resource }>({
    disruptive: true,
    change: ({ pod }, { t }) => ({
      text: t('As a last resort, remove the finalizers. Whatever they clean up is left behind.'),
      command: ocPatch(pod, { metadata: { finalizers: null } }),
    }),
  }),
  'relax-budget': defineAction<Relaxation>({
    needs: [isHandWritten, letsPodsLeave],
    disruptive: true,
    change({ budget, kept, covered }, { t }) {
      const pods = covered ?? kept;
      const text =
        barePodsAmong(pods).length > 0
          ? t(
              "With the pod's owner, let it be evicted. No controller replaces it, so save its definition and its data first.",
            )
          : t(
              "With the workload's owner, allow one eviction at a time. The workload loses that pod until it restarts on another node.",
            );
      const unready = missingPods(budget, covered) > 0 ? EVICT_UNREADY : {};
      return { text, command: patchBudget(budget, { ...relaxedLimit(budget, covered, kept), ...unready }) };
    },
    finish: restoreLimit,
  }),
  'widen-budget': defineAction<Widening>({
    needs: [isHandWritten, keepsMajority],
    disruptive: true,
    change({ budget, by }, { t }) {
      const { desiredHealthy = 0, expectedPods: total = 0 } = budget.status ?? {};
      const ready = Math.max(0, desiredHealthy - by);
      const limit =
        budget.spec?.minAvailable === undefined ? { maxUnavailable: total - ready } : { minAvailable: ready };
      return {
        text:
          ready === 0
            ? t(
                "With the workload's owner, let all of its pods go at once. It is then down until the node is back.",
              )
            : t(
                "With the workload's owner, allow more evictions at once. Only {{ready}} of {{total}} pods then run until the node is back.",
                { ready, total },
              ),
        command: patchBudget(budget, limit),
      };
    },
    finish: restoreLimit,
  }),
  'raise-quota': defineAction<{ quota: ResourceQuota; keys: string[] }>({
    needs: [isOwnQuota],
    disruptive: false,
    change: ({ quota, keys }, { t }) => ({
      text: t(
        'With whoever set the quota, raise it to what the namespace already uses. Lower it again only once the namespace uses less.',
      ),
      command: ocPatch(resourceOf('ResourceQuota', quota), {
        spec: { hard: Object.fromEntries(keys.map((key) => [key, quota.status?.used?.[key]])) },
      }),
    }),
  }),
  'evict-unready-pods': defineAction<OnBudget>({
    needs: [isHandWritten],
    disruptive: true,
    change: ({ budget }, { t }) => ({
      text: t(
        "With the workload's owner, allow the eviction of pods that are not ready. They restart on another node.",
      ),
      command: patchBudget(budget, EVICT_UNREADY),
    }),
    finish: (_, { t }) => setBack('unhealthyPodEvictionPolicy', 'IfHealthyBudget', t),
  }),
  'narrow-budget': defineAction<OnBudget>({
    needs: [isHandWritten],
    disruptive: true,
    change: ({ budget }, { t }) => ({
      text: t(
        'Narrow the selector of PodDisruptionBudget {{name}}, or delete it, so that only one matches the pod.',
        { name: budget.metadata.name },
      ),
      command: ocChangeOn('edit', resourceOf('PodDisruptionBudget', budget)),
    }),
  }),
  'add-database-instance': defineAction<{ database: Resource }>({
    disruptive: false,
    change: ({ database }, { t }) => ({
      text: t('Add a second instance. The Operator switches to it once it is ready.'),
      command: ocPatch(database, { spec: { instances: 2 } }),
    }),
  }),
  'ignore-webhooks': defineAction<OnWebhooks>({
    needs: [hasNoOperator],
    disruptive: true,
    change: (target, { t }) => ({
      text: t(
        "With the webhook's owner, set its failurePolicy to Ignore until it runs again. Meanwhile, requests are admitted without it.",
      ),
      command: setFailurePolicy(target, 'Ignore'),
    }),
    finish: (target, { t }) => ({
      text: t(
        'When its pod is ready, restore the failurePolicy. Give the webhook a namespaceSelector that leaves out its own namespace and those of OpenShift.',
      ),
      command: setFailurePolicy(target, 'Fail'),
    }),
  }),
  /** The user's own objects, such as a quota, a policy or the number of replicas. Nothing restarts. */
  'change-object': defineAction<Worded>({ disruptive: false, change: asWorded }),
  /** The same, where the text names what is interrupted or lost. */
  'interrupt-workload': defineAction<Worded>({ disruptive: true, change: asWorded }),
};
