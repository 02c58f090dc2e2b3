import { MACHINE_CONFIG } from '../cluster/run-levels';
import { readOperators } from '../diagnosis/detect/operator/evidence';
import { blocksUpdate } from '../diagnosis/grade/severity';
import { operatorSince } from '../diagnosis/waits';
import type { Time } from '../shared/time';
import { usualOperatorMinutes, usualPhaseMinutes } from '../update/estimate';
import { OS_BUILD_MINUTES } from '../update/progress';
import { isInFlight, isRollingNodes, type NodeStatus, type OperatorStatus } from '../update/update';
import type { Diagnosis } from './diagnose';
import { nodePhaseSince, poolMark } from './rows';
import { type FindingMark, marksByName } from './shown-finding';
import { phaseLabels } from './wording';

/** An operator, a node or a pool's image build that is under way. */
export interface ActiveItem {
  kind: 'ClusterOperator' | 'Node' | 'MachineConfigPool';
  name: string;
  step: string;
  hasFailed?: boolean;
  /** When the step began, where something records that. */
  startedAt: Time;
  usualMinutes: number | undefined;
  mark: FindingMark | undefined;
}

export interface Activity {
  /** A few, those in trouble first and then the longest under way. */
  items: ActiveItem[];
  /** How many more are under way. */
  moreOperators: number;
  moreNodes: number;
}

const MAX_ITEMS = 6;

function operatorItem(operator: OperatorStatus, diagnosis: Diagnosis): Omit<ActiveItem, 'mark'> {
  const { update, now, t } = diagnosis;
  const evidence = readOperators(diagnosis).get(operator.name);
  const reachedAt = evidence && operatorSince(evidence, diagnosis);
  const updating = operator.laggingOperands.length > 0 ? t('Updating operands') : t('Updating');
  return {
    kind: 'ClusterOperator',
    name: operator.name,
    step: update.kind === 'install' ? t('Installing') : updating,
    startedAt: reachedAt !== undefined && reachedAt <= now ? reachedAt : undefined,
    usualMinutes: usualOperatorMinutes(operator, update),
  };
}

const nodeItem = (node: NodeStatus, diagnosis: Diagnosis): Omit<ActiveItem, 'mark'> => ({
  kind: 'Node',
  name: node.name,
  step: phaseLabels(diagnosis.t)[node.phase],
  hasFailed: node.phase === 'failed',
  startedAt: nodePhaseSince(node, diagnosis),
  usualMinutes: usualPhaseMinutes(node, diagnosis.update),
});

function buildItems(diagnosis: Diagnosis): ActiveItem[] {
  return diagnosis.update.pools
    .filter(({ build, unfinished }) => unfinished && build?.state === 'building')
    .map((pool) => ({
      kind: 'MachineConfigPool',
      name: pool.name,
      step: diagnosis.t('Building the OS image'),
      startedAt: pool.build?.since,
      usualMinutes: OS_BUILD_MINUTES,
      mark: poolMark(pool, diagnosis),
    }));
}

/** What is moving at this moment. There is nothing to tell before a release is accepted. */
export function activityOf(diagnosis: Diagnosis): Activity | undefined {
  const { update, findings, now } = diagnosis;
  if (update.stage === 'none' || update.stage === 'release') return undefined;
  const firstOf = <T extends { name: string }>(
    all: T[],
    kind: string,
    limit: number,
    itemOf: (one: T, diagnosis: Diagnosis) => Omit<ActiveItem, 'mark'>,
  ): ActiveItem[] => {
    const marks = marksByName(findings.filter(blocksUpdate), kind);
    return [...all.filter(({ name }) => marks.has(name)), ...all.filter(({ name }) => !marks.has(name))]
      .slice(0, limit)
      .map((one) => ({ ...itemOf(one, diagnosis), mark: marks.get(one.name) }));
  };
  // Once nodes roll, they are all the work that machine-config has left.
  const operators = update.operators.filter(
    ({ name, state }) => state === 'updating' && !(name === MACHINE_CONFIG && isRollingNodes(update)),
  );
  const nodes = update.nodes.filter(isInFlight).sort((a, b) => (a.since ?? now) - (b.since ?? now));
  const operatorItems = firstOf(operators, 'ClusterOperator', MAX_ITEMS, operatorItem);
  const nodeItems = firstOf(nodes, 'Node', MAX_ITEMS - operatorItems.length, nodeItem);
  return {
    items: [...operatorItems, ...nodeItems, ...buildItems(diagnosis)],
    moreOperators: operators.length - operatorItems.length,
    moreNodes: nodes.length - nodeItems.length,
  };
}
