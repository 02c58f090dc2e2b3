import type { Finding } from '../../advice/explain';
import { consolePath } from '../../cluster/console-paths';
import type { EvictionBlock } from '../../cluster/eviction';
import { API_RESOURCES } from '../../cluster/kinds';
import type { ClusterOperator, NodeInfo } from '../../cluster/objects';
import { type Resource, resourceKey, resourceOf } from '../../cluster/resource';
import { type Drain, errorPod } from '../../diagnosis/detect/drain/drains';
import { DAEMON } from '../../diagnosis/detect/node/evidence';
import { workloadNamespaces } from '../../diagnosis/detect/operator/evidence';
import { missingIn } from '../../diagnosis/reader';
import type { Translate } from '../../shared/text';
import { nodeSoftware } from '../../update/node-software';
import { nodeSteps, type NodeStepStatus } from '../../update/node-steps';
import { isOfRelease } from '../../update/seen';
import { type NodeStatus, type OperatorStatus, poolFor } from '../../update/update';
import type { Diagnosis } from '../diagnose';
import { drawerReader, type Focus, readNodeDetails, readOperatorDetails } from '../needed-queries';
import type { NodeRow, OperatorRow, PoolRow } from '../rows';
import type { NextUpdate } from '../preflight/next-update';
import { isAbout, isAboutPool, type ShownFinding, shownFinding } from '../shown-finding';
import {
  conditionStatements,
  type ContainerLog,
  type Entries,
  eventStatements,
  podEntries,
  type PodEntry,
  type Statement,
  toEntries,
} from './entries';

export interface OperatorDetails {
  runLevel: string;
  namespaces: string[];
  pods: Entries<PodEntry>;
  conditions: Statement[];
  warnings: Entries<Statement>;
  versions: { name: string; version: string }[];
  related: { type: string; name: string; path: string | undefined }[];
}

type RelatedObject = NonNullable<NonNullable<ClusterOperator['status']>['relatedObjects']>[number];

/** A related object names its resource but not its kind or version, so only the kinds that we read get a link. */
function relatedEntry(related: RelatedObject): OperatorDetails['related'][number] {
  const { group = '', resource, namespace, name } = related;
  const match = Object.entries(API_RESOURCES).find(
    ([, api]) => api.group === group && api.plural === resource,
  );
  const kind = resource === 'namespaces' ? 'Namespace' : match?.[0];
  return {
    type: [resource, group].filter(Boolean).join('.'),
    name: [namespace, name].filter(Boolean).join('/'),
    path: kind && name ? consolePath({ kind, name, namespace }) : undefined,
  };
}

export function operatorDetails(status: OperatorStatus, diagnosis: Diagnosis): OperatorDetails {
  const { t } = diagnosis;
  const { operator, level, deploymentRef } = status;
  const { pods, podResults, warnings } = readOperatorDetails(status, drawerReader(diagnosis));
  return {
    runLevel: deploymentRef ? String(level) : t('{{level}} (assumed)', { level }),
    namespaces: workloadNamespaces(status),
    pods: toEntries(podEntries(pods, diagnosis), missingIn(...podResults), t),
    conditions: conditionStatements(operator),
    warnings: toEntries(eventStatements(warnings.flatMap(({ items }) => items)), missingIn(...warnings), t),
    versions: operator.status?.versions ?? [],
    related: (operator.status?.relatedObjects ?? []).map(relatedEntry),
  };
}

/** A pod that a drain waits for, and why. */
export interface HeldPod {
  reason: string;
  resources: Resource[];
  /** The drain's own error about it. */
  error: string | undefined;
}

export interface NodeDetails {
  pool: Resource | undefined;
  daemonLog: ContainerLog | undefined;
  /** Only while it drains. */
  blockers: Entries<HeldPod> | undefined;
  steps: NodeStepStatus[];
  /** Only while a pool updates it. */
  software: { before: NodeInfo | undefined; after: NodeInfo | undefined } | undefined;
  pods: Entries<PodEntry>;
  conditions: Statement[];
  events: Entries<Statement>;
}

const blockTexts = (t: Translate): Record<EvictionBlock, string> => ({
  terminating: t('The pod was evicted, and is still terminating.'),
  'virtual-machine': t('A virtual machine has to migrate or stop.'),
  'two-budgets': t('The pod has more than one PodDisruptionBudget, so it is never evicted.'),
  'impossible-budget': t('Its PodDisruptionBudget can never allow an eviction.'),
  'managed-budget': t('The Operator that manages its PodDisruptionBudget does not allow the eviction yet.'),
  'budget-at-zero': t('Its PodDisruptionBudget waits for another pod to be ready.'),
});

/** What the pods and budgets show, then what only the drain's errors tell, such as a webhook's refusal. */
function drainBlockers({ evictions, errors }: Drain, t: Translate): HeldPod[] {
  const blockers = evictions.flatMap(({ blockedBy, ...eviction }) =>
    blockedBy ? { ...eviction, blockedBy } : [],
  );
  const listed = new Set(blockers.map(({ pod }) => resourceKey(resourceOf('Pod', pod))));
  return [
    ...blockers.map(({ pod, budgets, blockedBy }) => ({
      reason: blockTexts(t)[blockedBy],
      resources: [resourceOf('Pod', pod), ...budgets.map((one) => resourceOf('PodDisruptionBudget', one))],
      error: undefined,
    })),
    ...errors
      .filter((error) => error.webhook ?? !listed.has(resourceKey(errorPod(error))))
      .map((error) => ({
        reason: error.webhook
          ? t('Admission webhook {{webhook}} refuses the eviction.', { webhook: error.webhook })
          : t('The drain reports an error about this pod.'),
        resources: [errorPod(error)],
        error: error.text,
      })),
  ];
}

export function nodeDetails(node: NodeStatus, diagnosis: Diagnosis): NodeDetails {
  const { update, seen, t } = diagnosis;
  const { pods, events, daemon, drain, records } = readNodeDetails(node, drawerReader(diagnosis));
  const pool = poolFor(node, update);
  const hasSteps =
    update.stage !== 'none' && update.topology !== 'hosted' && pool && node.phase !== 'unknown';
  return {
    pool: node.pool
      ? { kind: pool?.nodePool ? 'NodePool' : 'MachineConfigPool', name: node.pool }
      : undefined,
    daemonLog: daemon && { pod: resourceOf('Pod', daemon), container: DAEMON, previous: false },
    blockers: drain && toEntries(drainBlockers(drain, t), drain.missing, t),
    steps: hasSteps ? nodeSteps(node, update, records) : [],
    software:
      pool && update.stage !== 'none'
        ? nodeSoftware(node, pool, isOfRelease(update) ? seen : undefined)
        : undefined,
    pods: toEntries(podEntries(pods.items, diagnosis), missingIn(pods), t),
    conditions: conditionStatements(node.node),
    events: toEntries(eventStatements(events.items), missingIn(events), t),
  };
}

export type Details = { findings: ShownFinding[] } &
  // `ahead` is what the pre-flight check finds about it.
  (
    | ({ of: 'operator'; row: OperatorRow; ahead: ShownFinding[] } & OperatorDetails)
    | ({ of: 'node'; row: NodeRow; ahead: ShownFinding[] } & NodeDetails)
    | { of: 'pool'; row: PoolRow; conditions: Statement[] }
    | { of: 'nothing'; reason: string }
  );

const named = <T extends { name: string }>(all: readonly T[], wanted: string): T | undefined =>
  all.find(({ name }) => name === wanted);

export function focusDetails(
  { operator, node, pool }: Focus,
  rows: { operators: OperatorRow[]; nodes: NodeRow[]; pools: PoolRow[]; nextUpdate?: NextUpdate | undefined },
  diagnosis: Diagnosis,
): Details | undefined {
  const { update, t } = diagnosis;
  const findingsThat = (test: (finding: Finding) => boolean): ShownFinding[] =>
    diagnosis.findings.filter(test).map((finding) => shownFinding(finding, update));
  const aheadOf = (kind: string, name: string): ShownFinding[] =>
    (rows.nextUpdate?.findings ?? []).filter(
      (finding) => !finding.isToldAbove && isAbout(finding, kind, name),
    );
  const nothing = (reason: string): Details => ({ of: 'nothing', reason, findings: [] });

  if (operator) {
    const status = named(update.operators, operator);
    const row = named(rows.operators, operator);
    if (!status || !row)
      return nothing(
        update.operatorsState === 'ready'
          ? t('No cluster Operator of that name is part of the release.')
          : t('No cluster Operator of that name can be read.'),
      );
    const findings = findingsThat((finding) => isAbout(finding, 'ClusterOperator', operator));
    const ahead = aheadOf('ClusterOperator', operator);
    return { of: 'operator', row, findings, ahead, ...operatorDetails(status, diagnosis) };
  }
  if (node) {
    const status = named(update.nodes, node);
    const row = named(rows.nodes, node);
    if (!status || !row) return nothing(t('No node of that name can be read.'));
    const findings = findingsThat((finding) => isAbout(finding, 'Node', node));
    return { of: 'node', row, findings, ahead: aheadOf('Node', node), ...nodeDetails(status, diagnosis) };
  }
  if (!pool) return undefined;
  const status = named(update.pools, pool);
  const row = named(rows.pools, pool);
  if (!status || !row) return nothing(t('No MachineConfigPool of that name can be read.'));
  const findings = findingsThat((finding) => isAboutPool(finding, status));
  return { of: 'pool', row, findings, conditions: conditionStatements(status.pool) };
}
