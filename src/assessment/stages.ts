import { type Finding, resourceNames } from '../advice/explain';
import { blocksUpdate } from '../diagnosis/grade/severity';
import { withSymptoms } from '../diagnosis/link';
import { isWaitingForResume } from '../update/pools';
import { keepsVersion } from '../update/release';
import { isRollingNodes, type PoolStatus, type Stage, type Update } from '../update/update';
import type { Diagnosis } from './diagnose';
import { type FindingMark, firstMark, isAboutPool } from './shown-finding';
import { countText, type StageState } from './wording';

export interface StageStatus {
  id: Exclude<Stage, 'none'>;
  title: string;
  state: StageState;
  /** "12 of 33", where there is something to count. */
  count: string | undefined;
}

/** The stages of the finding's nodes or pools, else the earliest unfinished one. */
function stagesHeldBy(finding: Finding, update: Update): Stage[] {
  if (!isRollingNodes(update)) return [update.stage];
  const pools = update.pools.filter((pool) => isAboutPool(finding, pool));
  if (pools.length === 0)
    return [resourceNames(finding, 'ClusterOperator').length > 0 ? 'operators' : update.stage];
  return pools.map(({ controlPlane }) => (controlPlane ? 'control-plane-nodes' : 'worker-nodes'));
}

export const stageMark = (stage: Stage, { findings, update }: Diagnosis): FindingMark | undefined =>
  firstMark(findings, (finding) => stagesHeldBy(finding, update).includes(stage));

/** A worker's fault holds up the control plane only if it affects a cluster Operator. */
export const isControlPlaneStuck = ({ findings, update }: Diagnosis): boolean =>
  findings.some(
    (finding) =>
      blocksUpdate(finding) &&
      finding.severity === 'danger' &&
      (stagesHeldBy(finding, update).some((stage) => stage !== 'worker-nodes') ||
        withSymptoms(finding).some((one) => blocksUpdate(one) && one.holdsOperator)),
  );

export function stateWith(mark: FindingMark | undefined, otherwise: StageState): StageState {
  if (!mark) return otherwise;
  return mark.severity === 'danger' ? 'stuck' : 'slow';
}

export function poolsState(pools: readonly PoolStatus[], update: Update): StageState {
  const left = pools.filter(({ unfinished }) => unfinished);
  if (left.length === 0) return 'done';
  if (left.every(isWaitingForResume)) return 'paused';
  return isRollingNodes(update) ? 'running' : 'pending';
}

/** Until ClusterVersion completes, only the Operators themselves show that they are done. */
export const operatorsState = (seeming: StageState, update: Update): StageState =>
  update.release.applying && update.operatorsState !== 'ready' ? 'unknown' : seeming;

function operatorsStage(diagnosis: Diagnosis): StageStatus {
  const { update, sources, t } = diagnosis;
  const { kind, stage, release, operators } = update;
  const done = operators.filter(({ state }) => state === 'updated').length;
  const started = stage === 'operators' ? 'running' : 'done';
  // Where the version stays, every operator has it from the start, so a count would mislead.
  const isSameVersion = kind === 'multi-arch' || (stage !== 'release' && keepsVersion(release));
  const count =
    started === 'done' && done === operators.length - 1 && !stageMark('operators', diagnosis)
      ? t('except machine-config')
      : countText(done, operators.length, t);
  return {
    id: 'operators',
    title: t('Cluster Operators'),
    state: stage === 'release' ? 'pending' : operatorsState(started, update),
    count: sources.ClusterOperator === 'ready' && !isSameVersion ? count : undefined,
  };
}

function nodeStages({ update, sources, t }: Diagnosis): StageStatus[] {
  if (update.kind === 'install' || (update.topology === 'hosted' && update.pools.length === 0)) return [];
  const groups = [
    { id: 'control-plane-nodes', title: t('Control plane nodes'), controlPlane: true },
    { id: 'worker-nodes', title: t('Worker nodes'), controlPlane: false },
  ] as const;
  return groups.flatMap(({ id, title, controlPlane }): StageStatus[] => {
    if (sources.MachineConfigPool !== 'ready' && update.topology !== 'hosted')
      return [{ id, title, state: 'unknown', count: undefined }];
    const pools = update.pools.filter((pool) => pool.controlPlane === controlPlane);
    const sum = (key: 'done' | 'total'): number => pools.reduce((total, pool) => total + pool[key], 0);
    const count = countText(sum('done'), sum('total'), t);
    return sum('total') > 0 ? [{ id, title, state: poolsState(pools, update), count }] : [];
  });
}

/** The steps of this update. Those that the topology lacks are left out. */
export function stageStatuses(diagnosis: Diagnosis): StageStatus[] {
  const { update, t } = diagnosis;
  if (update.stage === 'none') return [];
  const release: StageStatus = {
    id: 'release',
    title: t('Release'),
    state: update.stage === 'release' ? 'running' : 'done',
    count: undefined,
  };
  const ofRelease = update.kind === 'config-rollout' ? [] : [release, operatorsStage(diagnosis)];
  return [...ofRelease, ...nodeStages(diagnosis)].map((stage) => ({
    ...stage,
    state: stateWith(stageMark(stage.id, diagnosis), stage.state),
  }));
}
