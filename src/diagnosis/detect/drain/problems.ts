import { hasSyncFailed, isOutdated, mustLeave } from '../../../cluster/eviction';
import { PodDisruptionBudget } from '../../../cluster/kinds/apps';
import type { DrainError } from '../../../cluster/messages/drain';
import type { Pod } from '../../../cluster/objects';
import { nodeResource, ownerOf, qualifiedName, resourceOf } from '../../../cluster/resource';
import { isPlatformNamespace } from '../../../cluster/safeguards';
import { hasLasted, latest, parseTime } from '../../../shared/time';
import { hasTimedOut } from '../../../update/nodes';
import { GRACE } from '../../grace';
import { missingIn } from '../../reader';
import { type Facts, ownFault, possibleSymptom } from '../detector';
import { readMessage, unreachableWebhook } from '../message';
import { keptBy } from './budgets';
import {
  aheadOf,
  type Drain,
  type DrainBlocker,
  errorPod,
  heldBy,
  metBy,
  readDrains,
  waitsOnlyForGracePeriods,
} from './drains';
import { readForecast, readPodsWithoutWorkload } from './forecast';
import { rehearsedBlockers } from './rehearsal';
import { blockingVms, readMigrations } from './virtual-machines';
import { readWorkloads } from './workloads';

interface OnDrain {
  drain: Drain;
}

const MAX_PODS = 10;

function unexplained(drain: Drain): Facts & OnDrain {
  const { node, since, errors, pods, evictions } = drain;
  // Ignore a partial list of pods, since the blocking one may be missing.
  const left = pods.state === 'ready' ? evictions.map(({ pod }) => resourceOf('Pod', pod)) : [];
  return {
    object: nodeResource(node),
    related: (errors.length > 0 ? errors.map(errorPod) : left).slice(0, MAX_PODS),
    since,
    evidence: [...errors.slice(0, MAX_PODS).map(({ text }) => text), node.config.reason],
    listedWith: true,
    drain,
  };
}

const terminatingPods = ownFault<DrainBlocker & { finalizers: string[] }>('health', (context) => {
  const { samples, missing } = readWorkloads(context);
  context.require(missing.filter(({ query }) => query.kind === 'Pod'));
  const met = heldBy('terminating', context);
  const ahead = samples.filter(
    (pod) =>
      pod.metadata.deletionTimestamp &&
      mustLeave(pod) &&
      !met.some((one) => one.drain.node.name === pod.spec?.nodeName),
  );
  return [...met, ...ahead.map((pod) => ({ pod, drain: undefined }))].flatMap(({ pod, drain }) => {
    const { deletionTimestamp, finalizers = [] } = pod.metadata;
    const object = resourceOf('Pod', pod);
    const name = pod.spec?.nodeName;
    // The deletion timestamp already includes the pod's own grace period.
    const since = latest([parseTime(deletionTimestamp), drain?.since]);
    if (!name || (!drain && !hasLasted(since, GRACE.drain.warn, context.now))) return [];
    return {
      ...(drain ? metBy(drain, object) : aheadOf([name], object, 'blocks')),
      since,
      waitsFor: [nodeResource({ name })],
      listedWith: [drain ? '' : object.namespace, ...finalizers].join(),
      acceptAs: qualifiedName(object),
      finalizers,
    };
  });
});

export const DRAIN_DETECTORS = {
  /** A pod is under a PodDisruptionBudget that can never allow an eviction. */
  'drain-blocked-by-budget': ownFault('progress', keptBy('impossible-budget')),
  /** A pod is under more than one PodDisruptionBudget, so the API server never evicts it. */
  'drain-blocked-by-two-budgets': ownFault('progress', keptBy('two-budgets')),
  /** A virtual machine must migrate live, and cannot. */
  'drain-blocked-by-virtual-machine': blockingVms,

  /** An admission webhook refuses a pod's eviction. Only the drain's own errors show this. */
  'drain-refused-by-webhook': ownFault<DrainBlocker & { error: DrainError }>('progress', (context) =>
    readDrains(context).flatMap((drain) =>
      drain.errors.flatMap((error) => {
        const message = readMessage(error.webhook && error.text, {}, context);
        // KubeVirt's webhook refuses an eviction in order to start a migration, which is healthy.
        if (!message || (error.isVirtualMachine && !unreachableWebhook(message))) return [];
        const facts = { message, evidence: [error.text], sharedCause: error.webhook };
        return { ...metBy(drain, errorPod(error)), ...facts, error };
      }),
    ),
  ),

  /** A deleted pod is still there, well past its own grace period. */
  'drain-blocked-by-terminating-pod': terminatingPods,
  /** A drain that lies ahead will wait for a replacement that cannot run, or for a webhook whose pods it evicted. */
  'drain-blocked-by-replacement': rehearsedBlockers,
  /** A virtual machine can migrate, but its target pod does not start or its migrations keep failing. */
  'drain-waits-for-migration': ownFault('progress', readMigrations),
  /** An Operator holds a drain on purpose, through a PodDisruptionBudget that it manages. */
  'drain-waits-for-operator': possibleSymptom('health', keptBy('managed-budget')),
  /** A PodDisruptionBudget allows no eviction until another of its pods is ready. That is normal for minutes. */
  'drain-waits-for-replicas': possibleSymptom('health', keptBy('budget-at-zero')),

  /** Nodes have failed because their drain ran for an hour. */
  'drain-timed-out': possibleSymptom<OnDrain>('progress', (context) =>
    readDrains(context)
      .filter(({ node }) => hasTimedOut(node))
      .map(unexplained),
  ),

  /** A drain is taking long. It names the pods that are left, or that its errors name. */
  'drain-slow': possibleSymptom<OnDrain>('progress', (context) =>
    readDrains(context)
      .filter((drain) => drain.node.phase !== 'failed' && !waitsOnlyForGracePeriods(drain, context.now))
      .map(unexplained),
  ),
};

/** The platform's own, such as guards and installers, are bare by design, and `oc debug` leaves nothing of value. */
const isBare = (pod: Pod): boolean =>
  !ownerOf(pod) &&
  mustLeave(pod) &&
  !pod.metadata.deletionTimestamp &&
  !isPlatformNamespace(pod.metadata.namespace) &&
  !Object.keys(pod.metadata.labels ?? {}).some((key) => key.startsWith('debug.'));

export const barePods = ownFault<DrainBlocker>('start', (context) => {
  const pods = readPodsWithoutWorkload(context);
  context.require(missingIn(pods));
  return pods.items.filter(isBare).map((pod) => {
    const object = resourceOf('Pod', pod);
    const acceptAs = `pods/${object.namespace ?? ''}`;
    const nodes = pod.spec?.nodeName ? [pod.spec.nodeName] : [];
    return { ...aheadOf(nodes, object, 'loses'), sharedCause: acceptAs, acceptAs };
  });
});

const onBudget = (budget: PodDisruptionBudget): Facts => ({
  object: resourceOf('PodDisruptionBudget', budget),
  sharedCause: true,
});

export const unrehearsedBudgets = ownFault('start', (context) => readWorkloads(context).unread.map(onBudget));

/** A budget that cannot count its pods is never evaluated either, and is a blocker of its own. */
export const unevaluatedBudgets = ownFault('start', (context) =>
  readForecast(context)
    .budgets.items.filter((budget) => isOutdated(budget) && !hasSyncFailed(budget))
    .map(onBudget),
);
