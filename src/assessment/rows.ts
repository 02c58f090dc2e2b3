import { laggingSentence } from '../advice/problems/workloads';
import { type ShownStep, shownSteps } from '../advice/steps';
import type { NodeInfo } from '../cluster/objects';
import { STANDARD_POOLS } from '../cluster/pool-membership';
import { readNodes } from '../diagnosis/detect/node/evidence';
import { readOperators } from '../diagnosis/detect/operator/evidence';
import { blocksUpdate } from '../diagnosis/grade/severity';
import { groupBy } from '../shared/ordering';
import { durationText, sentences, type Translate } from '../shared/text';
import { earliest, latest, MINUTE, type Time } from '../shared/time';
import { nodeSoftware, type PoolSoftware, poolSoftware } from '../update/node-software';
import { phaseSince } from '../update/node-steps';
import { stateSince } from '../update/operator-waits';
import { ownMessage } from '../update/operators';
import { type PoolEstimate, poolEstimates } from '../update/pool-estimates';
import { likelyNext } from '../update/pools';
import {
  isInFlight,
  isMoving,
  isRollingNodes,
  type NodeStatus,
  type OperatorStatus,
  type OsBuild,
  poolFor,
  type PoolStatus,
} from '../update/update';
import type { Diagnosis } from './diagnose';
import { type FindingMark, firstMark, isAboutPool, marksByName } from './shown-finding';
import { operatorsState, poolsState, stageMark, stateWith } from './stages';
import type { StageState } from './wording';

export interface OperatorRow extends Pick<OperatorStatus, 'name' | 'state' | 'health' | 'version'> {
  /** The release under way keeps its version, as a migration does, so the update does not wait for it. */
  isUnchanged: boolean;
  since: Time;
  message: string;
  mark: FindingMark | undefined;
}

/** In the order that the update takes them. */
export function operatorRows(diagnosis: Diagnosis): OperatorRow[] {
  const { update, findings, t } = diagnosis;
  const marks = marksByName(findings, 'ClusterOperator');
  return update.operators.map((status) => {
    const { name, state, health, version } = status;
    return {
      name,
      state,
      isUnchanged: status.notAwaited === 'same-version' && state === 'updated',
      health,
      version,
      since: stateSince(status, update, readOperators(diagnosis).get(name)?.newPodAt),
      message: sentences(laggingSentence(status, t), ownMessage(status)),
      mark: marks.get(name),
    };
  });
}

export interface NodeRow extends Pick<NodeStatus, 'name' | 'pool' | 'phase' | 'since' | 'version'> {
  /** Its turn has come and it has not finished: it is moving, or has failed. */
  isInFlight: boolean;
  software: NodeInfo | undefined;
  /** What it has yet to boot, once another node of its pool shows that. */
  nextSoftware: NodeInfo | undefined;
  message: string;
  mark: FindingMark | undefined;
}

export const nodePhaseSince = (node: NodeStatus, diagnosis: Diagnosis): Time =>
  phaseSince(node, diagnosis.update, readNodes(diagnosis).get(node.name)?.records);

function nodeMessage(node: NodeStatus, t: Translate): string {
  const { config, phase } = node;
  if (phase === 'failed') return config.reason;
  if (isMoving(node)) return '';
  if (!config.ready) return t('Not ready');
  return config.cordoned ? t('Cordoned') : (config.pressure ?? '');
}

/** Sorted by name. */
export function nodeRows(diagnosis: Diagnosis): NodeRow[] {
  const { update, findings, t } = diagnosis;
  const marks = marksByName(findings, 'Node');
  return update.nodes.map((status) => ({
    name: status.name,
    pool: status.pool,
    phase: status.phase,
    isInFlight: isInFlight(status),
    since: nodePhaseSince(status, diagnosis),
    version: status.version,
    software: status.config.software,
    nextSoftware: status.reached ? undefined : nodeSoftware(status, poolFor(status, update)).after,
    message: nodeMessage(status, t),
    mark: marks.get(status.name),
  }));
}

export interface PoolRow extends Pick<PoolStatus, 'name' | 'paused' | 'done' | 'total'> {
  state: StageState;
  /** It is a hosted cluster's node pool, which has no MachineConfigPool. */
  isNodePool: boolean;
  /** A hosted cluster cannot read it. */
  maxUnavailable: number | undefined;
  nodes: NodeRow[];
  /** How many nodes run each OS, the most common first. */
  systems: PoolSoftware['systems'];
  /** Of its OS image, while a layered pool has work left. */
  build: OsBuild['state'] | undefined;
  expectedEnd: Time;
  likelyNext: string[];
  speedUp: { title: string; steps: ShownStep[] } | undefined;
  mark: FindingMark | undefined;
}

function speedUpAdvice(pool: PoolStatus, diagnosis: Diagnosis): PoolRow['speedUp'] {
  const { estimate, t } = diagnosis;
  const speedUp = estimate?.pools.get(pool.name)?.speedUp;
  if (!speedUp) return undefined;
  const { maxUnavailable, savedMinutes } = speedUp;
  return {
    title: t('A Max unavailable of {{maxUnavailable}} would save about {{time}}', {
      maxUnavailable,
      time: durationText(savedMinutes, t),
    }),
    steps: shownSteps([{ action: 'raise-max-unavailable', pool, to: maxUnavailable }], diagnosis),
  };
}

/** Until the update reaches the pools, what holds it up is shown on the operators. */
export const poolMark = (pool: PoolStatus, { findings, update }: Diagnosis): FindingMark | undefined =>
  isRollingNodes(update) ? firstMark(findings, (finding) => isAboutPool(finding, pool)) : undefined;

/** Pools do not wait for each other, so the other pools keep their estimates as long as every fault belongs to some pool. */
function shownEstimates(diagnosis: Diagnosis): ReadonlyMap<string, PoolEstimate> | undefined {
  const { update, estimate, percent, findings, now } = diagnosis;
  const faults = findings.filter(blocksUpdate);
  if (faults.length === 0) return estimate?.pools;
  const areWithinPools = faults.every((finding) => update.pools.some((pool) => isAboutPool(finding, pool)));
  const canEstimate = areWithinPools && isRollingNodes(update) && percent !== undefined;
  return canEstimate ? poolEstimates(update, now) : undefined;
}

export function poolRows(diagnosis: Diagnosis, nodes: readonly NodeRow[]): PoolRow[] {
  const { update, now } = diagnosis;
  const estimates = shownEstimates(diagnosis);
  const members = groupBy(nodes, ({ pool }) => pool);
  return update.pools.map((pool) => {
    const { name, paused, done, total, maxUnavailable, layered, unfinished } = pool;
    const mark = poolMark(pool, diagnosis);
    const minutes = mark ? undefined : estimates?.get(name)?.minutes;
    return {
      name,
      state: stateWith(mark, poolsState([pool], update)),
      isNodePool: pool.nodePool !== undefined,
      paused,
      done,
      total,
      maxUnavailable: pool.nodePool ? undefined : maxUnavailable,
      nodes: members.get(name) ?? [],
      systems: poolSoftware(pool).systems,
      build: layered && unfinished ? (pool.build?.state ?? 'waiting') : undefined,
      expectedEnd: minutes === undefined ? undefined : now + minutes * MINUTE,
      likelyNext: likelyNext(pool).map((node) => node.name),
      speedUp: speedUpAdvice(pool, diagnosis),
      mark,
    };
  });
}

/** One bar of the chart: the operators, or a pool. */
export interface TimelineRow {
  pool: string | undefined;
  state: StageState;
  startedAt?: Time;
  endedAt?: Time;
  /** What is still to come, where there is an estimate. */
  expected?: { from: number; to: number } | undefined;
  /** When the problem that holds it up began. */
  blockedSince?: Time;
}

function operatorsBar(pools: PoolStatus[], diagnosis: Diagnosis): TimelineRow {
  const { update, estimate, now } = diagnosis;
  const isRunning = update.stage === 'operators';
  const mark = stageMark('operators', diagnosis);
  return {
    pool: undefined,
    state: stateWith(mark, operatorsState(isRunning ? 'running' : 'done', update)),
    startedAt: update.startedAt,
    endedAt: isRunning ? undefined : earliest(pools.map(({ startedAt }) => startedAt)),
    expected: isRunning && estimate ? { from: now, to: now + estimate.operatorMinutes * MINUTE } : undefined,
    blockedSince: mark?.since,
  };
}

function poolBar(pool: PoolStatus, rows: readonly PoolRow[], diagnosis: Diagnosis): TimelineRow {
  const { update, estimate, now } = diagnosis;
  const { mark, expectedEnd } = rows.find(({ name }) => name === pool.name) ?? {};
  const isPending = update.stage === 'operators' && !pool.nodePool;
  const startedAt = isPending ? undefined : pool.startedAt;
  const active = isPending ? 'pending' : 'running';
  const unfinishedState = pool.paused ? 'paused' : active;
  const minutes = estimate?.pools.get(pool.name)?.minutes;
  // The whole update has no estimate while one pool is stuck, but the other pools have theirs.
  const to = minutes === undefined ? expectedEnd : now + minutes * MINUTE;
  const wait = isPending && minutes !== undefined ? estimate?.operatorMinutes : undefined;
  return {
    pool: pool.name,
    state: stateWith(mark, pool.unfinished ? unfinishedState : 'done'),
    startedAt,
    endedAt: pool.unfinished ? undefined : latest([startedAt, pool.finishedAt ?? pool.lastMovedAt]),
    expected: to ? { from: now + (wait ?? 0) * MINUTE, to } : undefined,
    blockedSince: mark?.since,
  };
}

export function timelineRows(diagnosis: Diagnosis, rows: readonly PoolRow[]): TimelineRow[] {
  const { kind, startedAt, topology, poolsState, pools } = diagnosis.update;
  if (startedAt === undefined) return [];
  const isRelease = kind !== 'config-rollout';
  const shown = pools.filter((pool) => (isRelease ? kind !== 'install' && pool.total > 0 : pool.unfinished));
  const unread =
    topology === 'hosted' || poolsState === 'ready'
      ? []
      : STANDARD_POOLS.filter((pool) => !shown.some(({ name }) => name === pool));
  return [
    ...(isRelease ? [operatorsBar(shown, diagnosis)] : []),
    ...shown.map((pool) => poolBar(pool, rows, diagnosis)),
    ...unread.map((pool): TimelineRow => ({ pool, state: 'unknown' })),
  ];
}
