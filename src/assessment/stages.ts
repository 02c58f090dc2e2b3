import type { Translate } from '../cluster/translate';
import { holdsUp, namesOf } from '../findings/finding';
import { isWaitingForResume, type PoolStatus } from '../update/pools';
import { isRollingNodes, type Stage } from '../update/update';
import type { Assessment } from './assess';

export type StageState = 'pending' | 'running' | 'paused' | 'slow' | 'stuck' | 'done' | 'unknown';

export interface StageStatus {
  id: Exclude<Stage, 'none'>;
  title: string;
  state: StageState;
  /** "12 of 33", where there is something to count. */
  count: string | undefined;
}

export const stageStateLabels = (t: Translate): Record<StageState, string> => ({
  pending: t('Waiting'),
  running: t('In progress'),
  paused: t('Paused'),
  slow: t('May be stuck'),
  stuck: t('Stuck'),
  done: t('Done'),
  unknown: t('Unknown'),
});

/** The stage that the first finding is about: that of its nodes or pools, else the earliest unfinished one. */
function troubledStage({ findings, update }: Assessment): Stage | undefined {
  const [worst] = findings.filter(holdsUp);
  if (!worst || !isRollingNodes(update)) return worst && update.stage;
  const [nodes, pools] = [new Set(namesOf(worst, 'Node')), namesOf(worst, 'MachineConfigPool')];
  const pool = update.pools.find(
    (one) => pools.includes(one.name) || one.nodes.some(({ name }) => nodes.has(name)),
  );
  if (!pool) return namesOf(worst, 'ClusterOperator').length > 0 ? 'operators' : update.stage;
  return pool.controlPlane ? 'control-plane-nodes' : 'worker-nodes';
}

function poolsState(pools: PoolStatus[], { update }: Assessment): StageState {
  const left = pools.filter(({ unfinished }) => unfinished);
  if (left.length === 0) return 'done';
  if (left.every(isWaitingForResume)) return 'paused';
  return isRollingNodes(update) ? 'running' : 'pending';
}

function operatorsStage({ update, sources, t }: Assessment, isTroubled: boolean): StageStatus {
  const { kind, stage, operators } = update;
  const done = operators.filter(({ state }) => state === 'updated').length;
  const started = stage === 'operators' ? 'running' : 'done';
  const state = stage === 'release' ? 'pending' : started;
  // In a migration every version matches from the start, so a count would mislead.
  const isCounted = sources.ClusterOperator === 'ready' && kind !== 'multi-arch';
  const count =
    state === 'done' && !isTroubled && done < operators.length
      ? t('but for machine-config')
      : t('{{done}} of {{total}}', { done, total: operators.length });
  return { id: 'operators', title: t('Operators'), state, count: isCounted ? count : undefined };
}

/** The steps of this update. Those that the topology lacks are left out. */
export function stagesOf(assessment: Assessment): StageStatus[] {
  const { update, sources, verdict, t } = assessment;
  const { kind, stage, pools } = update;
  const count = (done: number, total: number): string => t('{{done}} of {{total}}', { done, total });
  const troubled = troubledStage(assessment);
  const stages: StageStatus[] = [];

  if (kind !== 'config-rollout') {
    stages.push({
      id: 'release',
      title: t('Release'),
      state: stage === 'release' ? 'running' : 'done',
      count: undefined,
    });
    stages.push(operatorsStage(assessment, troubled === 'operators'));
  }
  const groups = [
    {
      id: 'control-plane-nodes',
      title: t('Control plane nodes'),
      members: pools.filter((pool) => pool.controlPlane),
    },
    { id: 'worker-nodes', title: t('Worker nodes'), members: pools.filter((pool) => !pool.controlPlane) },
  ] as const;
  for (const { id, title, members } of kind === 'install' || update.topology === 'hosted' ? [] : groups) {
    const sum = (key: 'done' | 'total'): number => members.reduce((total, pool) => total + pool[key], 0);
    if (sources.MachineConfigPool !== 'ready') stages.push({ id, title, state: 'unknown', count: undefined });
    else if (sum('total') > 0)
      stages.push({
        id,
        title,
        state: poolsState(members, assessment),
        count: count(sum('done'), sum('total')),
      });
  }
  return stages.map((status) =>
    status.id === troubled ? { ...status, state: verdict === 'stuck' ? 'stuck' : 'slow' } : status,
  );
}
