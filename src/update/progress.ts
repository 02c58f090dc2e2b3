import { MACHINE_CONFIG } from '../cluster/run-levels';
import { sum } from '../shared/numbers';
import { groupBy } from '../shared/ordering';
import { isOutstanding, type OperatorStatus } from './operators';
import {
  INSTALL_MINUTES,
  levelMinutes,
  operatorWeight,
  poolMinutes,
  renderMinutes,
  wrapUpMinutes,
} from './plan';
import type { PoolStatus } from './pools';
import { isRollingNodes, type Update } from './update';

/** Usual minutes of work. */
export interface Work {
  total: number;
  left: number;
}

const weights = (operators: OperatorStatus[]): number[] => operators.map(({ name }) => operatorWeight(name));

// Objects show only finished steps, so the current run level is assumed to be half-way through its next one.
function shareLeft(level: OperatorStatus[], atWork: boolean): number {
  const left = weights(level.filter(isOutstanding));
  if (left.length === 0) return 0;
  return (sum(left) - (atWork ? Math.min(...left) / 2 : 0)) / sum(weights(level));
}

/** The work that comes before the first node is updated. */
export function operatorWork(update: Update): Work {
  if (update.kind === 'config-rollout') return { total: 0, left: 0 };
  const operators = update.operators.filter(
    ({ name, notAwaited }) => name !== MACHINE_CONFIG && notAwaited !== 'overridden',
  );
  if (update.kind === 'install')
    return {
      total: INSTALL_MINUTES,
      left: INSTALL_MINUTES * (operators.length > 0 ? shareLeft(operators, false) : 1),
    };

  const currentLevel = operators.find(isOutstanding)?.level;
  const levels = [...groupBy(operators, ({ level }) => level)].map(([level, members]) => {
    const total = levelMinutes(level, update);
    return { total, left: total * shareLeft(members, level === currentLevel && update.stage !== 'release') };
  });
  const render = renderMinutes(update);
  const renderLeft = currentLevel === undefined && update.release.change === 'version' ? render / 2 : render;
  return {
    total: sum(levels.map(({ total }) => total)) + render,
    left: isRollingNodes(update) ? 0 : sum(levels.map(({ left }) => left)) + renderLeft,
  };
}

function poolWork(pool: PoolStatus, update: Update): Work {
  const wrapUp = pool.controlPlane && update.kind !== 'config-rollout' ? wrapUpMinutes(update) : 0;
  const underWay = sum(pool.nodes.map(({ reached, progress }) => (reached ? 0 : progress)));
  const share = pool.total > 0 ? 1 - (pool.done + underWay) / pool.total : 0;
  return {
    total: poolMinutes(pool, update) + wrapUp,
    left: poolMinutes(pool, update) * share + (update.release.applying ? wrapUp : 0),
  };
}

/** The share of the usual time that is behind the update. Pools roll side by side, so the longest counts. */
export function percentOf(update: Update): number {
  if (update.stage === 'none') return 100;
  if (update.stage === 'release') return 0;
  const operators = operatorWork(update);
  // A NodePool's rollout is no part of its control plane's update, and may begin at any time in it.
  const isOperatorsOnly =
    update.kind === 'install' || (update.topology === 'hosted' && update.release.applying);
  const pools = isOperatorsOnly ? [] : update.pools.map((pool) => poolWork(pool, update));
  const total = operators.total + Math.max(0, ...pools.map((pool) => pool.total));
  const left = operators.left + Math.max(0, ...pools.map((pool) => pool.left));
  return total > 0 ? Math.min(99, Math.max(0, Math.floor(100 * (1 - left / total) + 1e-9))) : 0;
}
