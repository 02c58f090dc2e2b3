import type { Obstacle } from '../../cluster/eviction';
import type { NodeInfo } from '../../cluster/objects';
import { type Resource, resourceKey, resourceOf } from '../../cluster/resource';
import { type Drain, errorPod } from '../../diagnosis/detect/drain/drains';
import { DAEMON } from '../../diagnosis/detect/node/evidence';
import { missingIn } from '../../diagnosis/reader';
import type { Translate } from '../../shared/translate';
import { nodeSoftware } from '../../update/node-software';
import { nodeSteps, type NodeStepStatus } from '../../update/node-steps';
import type { NodeStatus } from '../../update/nodes';
import { poolFor } from '../../update/pools';
import type { Diagnosis } from '../diagnose';
import { drawerReader, readNodeDetails } from '../needed-queries';
import { conditionStatements, type Entries, eventStatements, type Statement, toEntries } from './entries';
import { type ContainerLog, podEntries, type PodEntry } from './pod-entries';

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

const obstacleTexts = (t: Translate): Record<Obstacle, string> => ({
  terminating: t('The pod was evicted, and is still terminating.'),
  'virtual-machine': t('A virtual machine has to migrate or stop.'),
  'two-budgets': t('The pod has more than one PodDisruptionBudget, so it is never evicted.'),
  'impossible-budget': t('Its PodDisruptionBudget can never allow an eviction.'),
  'managed-budget': t('The Operator that manages its PodDisruptionBudget does not allow the eviction yet.'),
  'budget-at-zero': t('Its PodDisruptionBudget waits for another pod to be ready.'),
});

/** What the pods and budgets show, then what only the drain's errors tell, such as a webhook's refusal. */
function drainBlockers({ evictions, errors }: Drain, t: Translate): HeldPod[] {
  const blockers = evictions.flatMap(({ obstacle, ...eviction }) =>
    obstacle ? { ...eviction, obstacle } : [],
  );
  const listed = new Set(blockers.map(({ pod }) => resourceKey(resourceOf('Pod', pod))));
  return [
    ...blockers.map(({ pod, budgets, obstacle }) => ({
      reason: obstacleTexts(t)[obstacle],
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
  const { update, t } = diagnosis;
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
    software: pool && update.stage !== 'none' ? nodeSoftware(node, pool) : undefined,
    pods: toEntries(podEntries(pods.items, diagnosis), missingIn(pods), t),
    conditions: conditionStatements(node.node),
    events: toEntries(eventStatements(events.items), missingIn(events), t),
  };
}
