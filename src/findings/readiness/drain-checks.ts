import { conditionOf } from '../../cluster/conditions';
import { consolePath } from '../../cluster/console-paths';
import { isOutdated } from '../../cluster/eviction';
import { nodeResource, resourceOf } from '../../cluster/resource';
import type { KeptPods } from '../../evidence/blocking-budgets';
import { gapsIn } from '../../evidence/reader';
import { nameList, sentences } from '../../shared/format';
import { compareNames, groupBy, sortedByName, unique } from '../../shared/ordering';
import { ocOn } from '../advice/commands';
import { lookAt } from '../advice/operators';
import type { Context, Draft } from '../finding';
import { budgetHazard } from '../forecast/budget-hazards';
import type { Hazard } from '../forecast/hazard';
import { machineHazards } from '../forecast/machine-hazards';
import { webhookHazards } from '../forecast/webhook-hazards';
import { listOf } from '../phrases';
import type { Check } from './check';

function titleOf(
  { cause: { kind, name }, effect, resources }: Hazard,
  names: string[],
  { t }: Context,
): string {
  const values = { kind, name, nodes: nameList(names, t, 1) };
  // A key of its own, since Japanese, Korean and Chinese have no singular in which to name the pod.
  if (effect === 'loses' && kind === 'Pod' && resources.length === 1)
    return t('Pod {{name}} will be deleted and not replaced', { name });
  if (effect === 'loses')
    return kind === 'Pod'
      ? t('{{count}} pods in namespace {{namespace}} will be deleted and not replaced', {
          count: resources.length,
          namespace: resources[0]?.namespace,
          defaultValue_one: '{{count}} pod in namespace {{namespace}} will be deleted and not replaced',
        })
      : t('{{kind}} {{name}} will be shut down by the drain of {{nodes}}', values);
  if (names.length === 0)
    return effect === 'blocks'
      ? t('{{kind}} {{name}} will block drains', values)
      : t('{{kind}} {{name}} may block the update', values);
  return effect === 'blocks'
    ? t('{{kind}} {{name}} will block the drain of {{nodes}}', values)
    : t('{{kind}} {{name}} may block the drain of {{nodes}}', values);
}

function findingsFor(hazards: Hazard[], context: Context): Draft[] {
  const { update, t } = context;
  if (hazards.length === 0) return [];
  const paused = new Set(
    update.pools.flatMap((pool) => (pool.paused ? pool.nodes.map(({ name }) => name) : [])),
  );
  // A hosted cluster's nodes are drained by their NodePool.
  const unmanaged = new Set(
    update.nodes.flatMap(({ name, phase }) =>
      phase === 'unmanaged' && update.topology !== 'hosted' ? name : [],
    ),
  );
  return hazards.flatMap((hazard): Draft[] => {
    const { cause, since, steps, evidence, mayPass } = hazard;
    const managed = hazard.nodes.filter((name) => !unmanaged.has(name)).sort(compareNames);
    if (managed.length === 0 && hazard.nodes.length > 0) return [];
    const drained = managed.filter((name) => !paused.has(name));
    const isDeferred = drained.length === 0 && managed.length > 0;
    const nodes = isDeferred ? managed : drained;
    return [
      {
        severity: mayPass || isDeferred ? 'info' : 'warning',
        // Pods without a controller are one finding for each namespace.
        acceptAs:
          cause.kind === 'Pod'
            ? `pods/${cause.namespace ?? ''}`
            : [cause.namespace, cause.name].filter(Boolean).join('/'),
        title: titleOf(mayPass ? { ...hazard, effect: 'may-block' } : hazard, nodes, context),
        detail: sentences(
          hazard.detail,
          mayPass &&
            since !== undefined &&
            t('That is normal for a few minutes, so check again before you start.'),
          isDeferred && t('This matters only once the paused MachineConfigPool is resumed.'),
        ),
        since,
        resources: [...hazard.resources, ...nodes.map((name) => nodeResource({ name }))],
        steps,
        evidence,
      },
    ];
  });
}

const budgetFindings =
  (...obstacles: KeptPods['obstacle'][]) =>
  (context: Context): Draft[] =>
    findingsFor(
      context.evidence.forecast.blocking.kept
        .filter(({ obstacle }) => obstacles.includes(obstacle))
        .map((kept) => budgetHazard(kept, context)),
      context,
    );

function barePodHazards({ evidence, t }: Context): Hazard[] {
  return [...groupBy(evidence.forecast.barePods, ({ metadata }) => metadata.namespace)].map(
    ([namespace, pods]) => {
      const cause = resourceOf('Pod', pods[0]);
      return {
        cause,
        nodes: unique(pods.flatMap(({ spec }) => spec?.nodeName ?? [])),
        effect: 'loses',
        detail: sentences(
          t('No controller owns {{names}} in namespace {{namespace}}.', {
            names: listOf(
              pods.map(({ metadata }) => metadata),
              t,
            ),
            namespace,
          }),
          t(
            'Such a pod does not block a drain, but nothing creates it again, and its emptyDir data is lost.',
          ),
        ),
        resources: pods.map((pod) => resourceOf('Pod', pod)),
        steps: [
          {
            text: t("With the pod's owner, save its definition and any data that is still needed"),
            url: consolePath(cause),
            command: ocOn('get', cause, '-o', 'yaml'),
          },
          {
            action: 'change-object',
            text: t('If it must keep running, have a Deployment or a StatefulSet run it.'),
          },
        ],
      };
    },
  );
}

/** A budget that cannot count its pods is never evaluated either, and has a finding of its own. */
function unevaluatedBudgets({ evidence, t }: Context): Draft[] {
  const budgets = sortedByName(evidence.forecast.budgets.items).filter(
    (budget) => isOutdated(budget) && conditionOf(budget, 'DisruptionAllowed')?.reason !== 'SyncFailed',
  );
  const resources = budgets.map((budget) => resourceOf('PodDisruptionBudget', budget));
  return resources.slice(0, 1).map((first) => ({
    severity: 'info',
    inconclusive: true,
    title: t('PodDisruptionBudgets {{names}} have no current status', {
      count: resources.length,
      names: listOf(resources, t),
      defaultValue_one: 'PodDisruptionBudget {{names}} has no current status',
    }),
    detail: t(
      'The controller has not evaluated every PodDisruptionBudget as it now stands, and such a one allows no eviction.',
    ),
    resources,
    steps: [
      lookAt(first, t),
      { text: t('That takes seconds. If it lasts, look at cluster Operator kube-controller-manager.') },
    ],
  }));
}

const needsDrains = ({ update, t }: Context): string | undefined =>
  update.topology === 'single-node' ? t('A single node is not drained.') : undefined;

const common = { scope: 'any', whyNotApplicable: needsDrains } as const;

export const DRAIN_CHECKS: readonly Check[] = [
  {
    ...common,
    id: 'next-budget-impossible',
    about: 'A PodDisruptionBudget can never allow the eviction of a pod on a node that will be drained.',
    label: (t) => t('PodDisruptionBudget limits'),
    gaps: ({ forecast }) => [...gapsIn(forecast.budgets), ...forecast.blocking.podGaps],
    find: (context) => [...budgetFindings('impossible-budget')(context), ...unevaluatedBudgets(context)],
  },
  {
    ...common,
    id: 'next-budget-spent',
    about:
      'A PodDisruptionBudget allows no eviction, since a replica is not ready or its Operator holds it. A zero that the Operator lifts on a cordon is left out.',
    label: (t) => t('Replicas under PodDisruptionBudgets'),
    gaps: ({ forecast }) => [...gapsIn(forecast.budgets), ...forecast.blocking.gaps],
    find: budgetFindings('budget-at-zero', 'managed-budget'),
  },
  {
    ...common,
    id: 'next-budgets-overlap',
    about: 'A pod is under more than one PodDisruptionBudget, so the API server never evicts it.',
    label: (t) => t('Overlapping PodDisruptionBudgets'),
    gaps: ({ forecast }) => [...gapsIn(forecast.budgets), ...forecast.blocking.overlapGaps],
    find: budgetFindings('two-budgets'),
  },
  {
    ...common,
    id: 'next-virtual-machine',
    about: 'A virtual machine must migrate live and cannot, or will be shut down.',
    label: (t) => t('Virtual machines'),
    gaps: ({ forecast }) => forecast.machineGaps,
    whyNotApplicable: (context) =>
      needsDrains(context) ??
      (context.evidence.forecast.mayHaveMachines ? undefined : context.t('No virtual machine is running.')),
    find: (context) => findingsFor(machineHazards(context), context),
  },
  {
    ...common,
    id: 'next-pod-without-controller',
    about: 'A running pod has no controller, so a drain deletes it for good.',
    label: (t) => t('Pods without a controller'),
    gaps: ({ forecast }) => forecast.barePodGaps,
    find: (context) => findingsFor(barePodHazards(context), context),
  },
  {
    id: 'next-webhook-down',
    about:
      'A webhook with `failurePolicy: Fail` has no ready pod, and must admit evictions, pods or objects of the platform.',
    scope: 'any',
    label: (t) => t('Admission webhooks'),
    gaps: ({ forecast }) => forecast.webhookGaps,
    find: (context) => findingsFor(webhookHazards(context), context),
  },
];
