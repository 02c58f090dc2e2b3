import { type WindowAdvice, windowAdvice } from '../advice/closing-window';
import type { Snapshot } from '../cluster/snapshot';
import { memoize } from '../shared/memoize';
import type { Translate } from '../shared/text';
import { originArchitecture, type Stage, type Update, type UpdateKind } from '../update/update';
import { type Activity, activityOf } from './activity';
import { type Details, focusDetails } from './details/details';
import { diagnose, type Diagnosis, type Verdict } from './diagnose';
import { type HistoryRow, historyRows, type UpdateRecord, updateRecord } from './history';
import { type MissingSource, missingSources } from './missing-sources';
import type { Focus } from './needed-queries';
import { type NextUpdate, nextUpdateOf } from './preflight/next-update';
import type { Question } from './preflight/preflight';
import { type NodeRow, nodeRows, type OperatorRow, operatorRows, type PoolRow, poolRows } from './rows';
import { type ShownFinding, shownFinding } from './shown-finding';
import { type StageStatus, stageStatuses, type TimelineRow, timelineRows } from './stages';
import {
  type ClusterIdentity,
  clusterIdentity,
  headlineOf,
  lastMoveText,
  noEstimateReason,
  type Outcome,
  outcomeOf,
  routeOf,
  waitingOn,
} from './summary';

export type { ShownStep as Step } from '../advice/steps';
export type { Severity } from '../diagnosis/grade/severity';
export type { MinuteRange } from '../update/estimate';
export type { NodeStepId } from '../update/node-steps';
export type { NodePhase } from '../update/nodes';
export type { OperatorHealth, OperatorState } from '../update/operators';

export type { Focus, Outcome, Stage, UpdateKind, Verdict };

/** Everything that a view shows, as plain data. */
export interface Assessment
  extends
    Pick<Update, 'kind' | 'stage' | 'topology' | 'from' | 'to' | 'startedAt'>,
    Pick<Diagnosis, 'now' | 'loading' | 'isReading' | 'sources' | 'verdict' | 'percent' | 'estimate'> {
  cluster: ClusterIdentity;
  missingSources: MissingSource[];
  /** The verdict as one sentence. */
  headline: string;
  /** "4.20.8 → 4.20.11", or for a migration "x86_64 → multi-architecture". */
  route: string;
  /** What a migration started from. */
  originArchitecture: string | undefined;
  /** A release that is asked for and not yet accepted. */
  requested: string | undefined;
  channel: string | undefined;
  /** The version operator has finished the accepted release. Workers may go on. */
  isControlPlaneDone: boolean;
  noEstimateReason: string;
  lastMove: string | undefined;
  /** The Operators that ClusterVersion says it waits on, where nothing else shows them to be under way. */
  waitingOn: string[];
  /** Undefined while an update has work left. */
  outcome: Outcome | undefined;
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
    cluster: clusterIdentity(diagnosis),
    now,
    loading,
    isReading: diagnosis.isReading,
    sources,
    missingSources: missingSources(diagnosis),
    verdict,
    headline: headlineOf(diagnosis, lastUpdate),
    kind,
    stage,
    topology,
    from,
    to,
    route: routeOf(diagnosis),
    originArchitecture: kind === 'multi-arch' ? originArchitecture(update) : undefined,
    requested: update.request?.label,
    channel: update.version.spec?.channel,
    startedAt,
    isControlPlaneDone: !update.release.applying,
    percent,
    estimate,
    noEstimateReason: noEstimateReason(diagnosis),
    lastMove: lastMoveText(diagnosis),
    waitingOn: waitingOn(diagnosis),
    outcome: outcomeOf(diagnosis, 'done'),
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
    history: historyRows(update),
  };
}

// Opening a drawer changes only the focus, and must not judge thousands of nodes again.
const assessWithoutFocus = memoize(
  (snapshot: Snapshot, now: number, t: Translate, target?: string, accepted?: readonly string[]) => {
    const diagnosis = diagnose(snapshot, now, t, { target, accepted });
    return { diagnosis, assessment: assessmentOf(diagnosis) };
  },
);

export function assess(
  snapshot: Snapshot,
  now: number,
  t: Translate,
  { focus, target, accepted }: Question & { focus?: Focus } = {},
): Assessment {
  const { diagnosis, assessment } = assessWithoutFocus(snapshot, now, t, target, accepted);
  const details = focus && focusDetails(focus, assessment, diagnosis);
  return details ? { ...assessment, details } : assessment;
}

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
