import { type WindowAdvice, windowAdvice } from '../advice/closing-window';
import type { Snapshot } from '../cluster/snapshot';
import { intern, memoize } from '../shared/memoize';
import type { Translate } from '../shared/text';
import type { Estimate } from '../update/estimate';
import { seenAfter } from '../update/look';
import { updateOf } from '../update/read-update';
import { Seen } from '../update/seen';
import { originArchitecture, type Update } from '../update/update';
import { type Activity, activityOf } from './activity';
import type { Baseline } from './baseline';
import { type ChangeRecord, changeRecordOf } from './change-record';
import { type Details, focusDetails } from './details/details';
import { diagnose, type DiagnoseOptions, type Diagnosis, withMemory } from './diagnose';
import { type HistoryRow, historyRows, type UpdateRecord, updateRecord } from './history';
import { type MissingSource, missingSources } from './missing-sources';
import type { Focus } from './needed-queries';
import { type NextUpdate, nextUpdateOf } from './preflight/next-update';
import {
  type NodeRow,
  nodeRows,
  type OperatorRow,
  operatorRows,
  type PoolRow,
  poolRows,
  type TimelineRow,
  timelineRows,
} from './rows';
import { type ShownFinding, shownFinding } from './shown-finding';
import { isWhole } from './sources';
import { type StageStatus, stageStatuses } from './stages';
import { type Summary, summaryOf } from './summary';

export type { ShownStep as Step } from '../advice/steps';
export type { MinuteRange } from '../update/estimate';
export type { NodeStepId } from '../update/node-steps';
export type { NodePhase } from '../update/update';
export { Seen };

/** Each pool's part is in its own row. */
const withoutPools = ({ pools: _, ...rest }: Estimate): Omit<Estimate, 'pools'> => rest;

/** Everything that a view shows, as plain data. */
export interface Assessment
  extends
    Summary,
    Pick<Update, 'kind' | 'stage' | 'topology' | 'from' | 'to' | 'startedAt'>,
    Pick<Diagnosis, 'now' | 'loading' | 'isReading' | 'sources' | 'verdict' | 'percent' | 'comparison'> {
  estimate: Omit<Estimate, 'pools'> | undefined;
  missingSources: MissingSource[];
  /** A request to the API server failed, so a problem may only seem to be gone. */
  hasFailedRead: boolean;
  /** What a migration started from. */
  originArchitecture: string | undefined;
  /** A release that is asked for and not yet accepted. */
  requested: string | undefined;
  channel: string | undefined;
  /** Nothing dates the start of a NodePool's rollout, so unless that was seen it may be before `startedAt`. */
  isStartKnown: boolean;
  /** The version operator has finished the accepted release. Workers may go on. */
  isControlPlaneDone: boolean;
  stages: StageStatus[];
  windowAdvice: WindowAdvice | undefined;

  /** The likeliest cause first. */
  findings: ShownFinding[];
  activity: Activity | undefined;
  timeline: TimelineRow[];
  operators: OperatorRow[];
  pools: PoolRow[];
  nodes: NodeRow[];
  nextUpdate: NextUpdate | undefined;
  lastUpdate: UpdateRecord | undefined;
  /** Of the last update, or of one whose workers are paused. */
  changeRecord: ChangeRecord | undefined;
  history: HistoryRow[];
  /** Of the object in focus. */
  details?: Details | undefined;
}

export function assessmentOf(diagnosis: Diagnosis): Assessment {
  const { update, now, loading, sources, verdict, percent, estimate, findings } = diagnosis;
  const { kind, stage, topology, from, to, startedAt } = update;
  const nodes = nodeRows(diagnosis);
  const pools = poolRows(diagnosis, nodes);
  const lastUpdate = updateRecord(diagnosis);
  return {
    ...summaryOf(diagnosis, lastUpdate),
    now,
    loading,
    isReading: diagnosis.isReading,
    sources,
    missingSources: missingSources(diagnosis),
    hasFailedRead: [...diagnosis.snapshot.values()].some(
      ({ query, state }) => state === 'failed' && query.kind !== 'Alert',
    ),
    verdict,
    kind,
    stage,
    topology,
    from,
    to,
    originArchitecture: kind === 'multi-arch' ? originArchitecture(update) : undefined,
    requested: update.request?.label,
    channel: update.version.spec?.channel,
    startedAt,
    isStartKnown:
      topology !== 'hosted' || kind !== 'config-rollout' || diagnosis.seen?.running?.isStartSeen === true,
    isControlPlaneDone: !update.release.applying,
    percent,
    estimate: estimate && withoutPools(estimate),
    stages: stageStatuses(diagnosis),
    windowAdvice: windowAdvice(diagnosis),
    findings: findings.map((finding) => shownFinding(finding, update)),
    activity: activityOf(diagnosis),
    timeline: timelineRows(diagnosis, pools),
    operators: operatorRows(diagnosis),
    pools,
    nodes,
    nextUpdate: nextUpdateOf(diagnosis),
    lastUpdate,
    changeRecord: changeRecordOf(diagnosis, lastUpdate),
    comparison: diagnosis.comparison,
    history: historyRows(update),
  };
}

// Opening a drawer changes only the focus, and must not judge thousands of nodes again.
const assessWithoutFocus = memoize(
  (
    snapshot: Snapshot,
    now: number,
    t: Translate,
    asked: DiagnoseOptions,
    baseline?: Baseline,
    seen?: Seen,
  ) => {
    const diagnosis = withMemory(diagnose(snapshot, now, t, { ...asked, baseline }), seen);
    return { diagnosis, assessment: assessmentOf(diagnosis) };
  },
);

export interface AssessOptions extends DiagnoseOptions {
  focus?: Focus;
  seen?: Seen | undefined;
}

export function assess(
  snapshot: Snapshot,
  now: number,
  t: Translate,
  options: AssessOptions = {},
): Assessment {
  const { focus, baseline, seen, ...asked } = options;
  const { diagnosis, assessment } = assessWithoutFocus(snapshot, now, t, intern(asked), baseline, seen);
  const details = focus && focusDetails(focus, assessment, diagnosis);
  return details ? { ...assessment, details } : assessment;
}

/** Adds a snapshot to what has been seen, unless something that the counts rest on is missing from it. */
export const lookAt = (seen: Seen | undefined, snapshot: Snapshot, now: number): Seen | undefined =>
  now !== seen?.at && isWhole(snapshot, updateOf(snapshot)) ? seenAfter(seen, updateOf(snapshot), now) : seen;

/** For data that has stopped arriving: keeps the last known state, and drops every prediction. */
export const asLastKnown = (assessment: Assessment, t: Translate): Assessment => ({
  ...assessment,
  estimate: undefined,
  noEstimateReason: t('No estimate while the data is old'),
  nextUpdate:
    assessment.nextUpdate?.state === 'ready'
      ? {
          ...assessment.nextUpdate,
          state: 'incomplete',
          headline: t('The next update cannot be checked while the data is old'),
        }
      : assessment.nextUpdate,
  timeline: assessment.timeline.map((row) => ({ ...row, expected: undefined })),
  pools: assessment.pools.map((pool) => ({ ...pool, expectedEnd: undefined })),
});
