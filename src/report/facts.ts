import type { Assessment } from '../assessment/assess';
import {
  clusterText,
  rangeText,
  releaseName,
  type StageState,
  stageStateLabels,
} from '../assessment/wording';
import type { Origin } from '../cluster/snapshot';
import { durationText, nameList, percentText, type Translate, utcMinute } from '../shared/text';
import { MINUTE, minutesBetween } from '../shared/time';

// The labelled facts of the text and Markdown reports. The page words some of its own with the same functions.

function sourceText({ type, name }: Origin, t: Translate): string {
  if (type === 'cluster') return t("The cluster's API server");
  return type === 'console' ? t('The console at {{name}}', { name }) : t('Saved data in {{name}}', { name });
}

function outageText({ outage }: Origin, t: Translate): string | undefined {
  if (!outage) return undefined;
  const age = durationText(outage.ageMs / MINUTE, t);
  return outage.cause === 'unreachable'
    ? t('The cluster has not answered for {{age}}, so this is its last known state.', { age })
    : t('No live updates have arrived for {{age}}, so this is the last known state.', { age });
}

type TimeFormat = (time: number) => string;
export type Fact = [label: string, value: string];
type Row = [label: string, value: string | undefined];

export function stageText(state: StageState, note: string | undefined, t: Translate): string {
  const label = stageStateLabels(t)[state];
  return note ? t('{{state}}, {{note}}', { state: label, note }) : label;
}

export function timeLeftText(assessment: Assessment, format: TimeFormat, t: Translate): string | undefined {
  const { estimate, now } = assessment;
  if (!estimate) return assessment.noEstimateReason;
  const time = format(now + estimate.likelyMinutes * MINUTE);
  return t('{{range}}, around {{time}}', { range: rangeText(estimate, t), time });
}

function updateRows(assessment: Assessment, t: Translate): Row[] {
  const { stage, requested, startedAt, percent, pools, stages, now } = assessment;
  const elapsed = startedAt === undefined ? undefined : durationText(minutesBetween(startedAt, now), t);
  const progress = percent === undefined ? t('Unknown') : percentText(percent, t);
  const poolEnds = pools.flatMap(({ name, expectedEnd }) =>
    expectedEnd === undefined ? [] : t('{{name}} around {{time}}', { name, time: utcMinute(expectedEnd, t) }),
  );
  return [
    [t('Requested'), stage === 'release' ? undefined : requested],
    // Until the cluster accepts the request, nothing has begun.
    [t('Progress'), stage === 'release' ? undefined : progress],
    [t('Elapsed'), elapsed && !assessment.isStartKnown ? t('at least {{time}}', { time: elapsed }) : elapsed],
    [t('Time left'), timeLeftText(assessment, (time) => utcMinute(time, t), t)],
    [t('Nodes done'), poolEnds.join('; ')],
    [t('Last progress'), assessment.lastMove],
    [t('ClusterVersion waits on'), nameList(assessment.waitingOn, t)],
    ...stages.map(({ title, state, count }): Row => [title, stageText(state, count, t)]),
  ];
}

/** The facts at the head of a text or Markdown report. */
export function overviewRows(assessment: Assessment, t: Translate, origin?: Origin): Fact[] {
  const { cluster, kind, stage, to, route, now } = assessment;
  const rows: Row[] = [
    [t('Outage'), origin && outageText(origin, t)],
    ...(origin?.clockWarnings ?? []).map((text): Row => [t('Warning'), text]),
    [t('Cluster'), clusterText(cluster, t)],
    [t('Version'), kind === 'multi-arch' ? `${releaseName(to)}, ${route}` : route],
    ...(stage === 'none' ? [] : updateRows(assessment, t)),
    [t('Source'), origin && sourceText(origin, t)],
    [t('Assessed at'), utcMinute(now, t)],
  ];
  return rows.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

export const checkHeadline = ({ nextUpdate }: Assessment, t: Translate): string =>
  nextUpdate?.headline ?? t('The next update is blocked, since an update or a rollout has not finished');

/** A check beside a paused update leaves out that update's progress, which says nothing about the next one. */
export const checkOverviewRows = (assessment: Assessment, t: Translate, origin?: Origin): Fact[] =>
  overviewRows(
    assessment.nextUpdate
      ? { ...assessment, kind: 'none', stage: 'none', route: releaseName(assessment.to) }
      : assessment,
    t,
    origin,
  );
