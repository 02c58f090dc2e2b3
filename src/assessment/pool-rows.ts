import { type ShownStep, shownSteps } from '../advice/steps';
import { blocksUpdate } from '../diagnosis/grade/severity';
import { durationText } from '../shared/format';
import { groupBy } from '../shared/ordering';
import { MINUTE, type Time } from '../shared/time';
import { type PoolSoftware, poolSoftware } from '../update/node-software';
import type { OsBuild } from '../update/os-build';
import { type PoolEstimate, poolEstimates } from '../update/pool-estimates';
import { likelyNext, type PoolStatus } from '../update/pools';
import { isRollingNodes } from '../update/update';
import { type Blame, firstBlame, isAboutPool } from './blame';
import type { Diagnosis } from './diagnose';
import type { NodeRow } from './node-rows';
import { poolsState, type StageState, stateWith } from './stages';

export interface PoolRow {
  name: string;
  state: StageState;
  /** It is a hosted cluster's node pool, which has no MachineConfigPool. */
  isNodePool: boolean;
  paused: boolean;
  done: number;
  total: number;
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
  blame: Blame | undefined;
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
export const poolBlame = (pool: PoolStatus, { findings, update }: Diagnosis): Blame | undefined =>
  isRollingNodes(update) ? firstBlame(findings, (finding) => isAboutPool(finding, pool)) : undefined;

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
    const blame = poolBlame(pool, diagnosis);
    const minutes = blame ? undefined : estimates?.get(name)?.minutes;
    return {
      name,
      state: stateWith(blame, poolsState([pool], update)),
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
      blame,
    };
  });
}
