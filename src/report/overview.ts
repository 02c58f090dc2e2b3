import type { Assessment } from '../assessment/assess';
import { stageStateLabels } from '../assessment/labels';
import type { StageState } from '../assessment/stages';
import { rangeText, releaseName } from '../assessment/wording';
import type { Origin } from '../cluster/origin';
import { durationText, nameList } from '../shared/format';
import { isoTime, MINUTE, minutesBetween } from '../shared/time';
import type { Translate } from '../shared/translate';
import { outageText, sourceText } from './origin';

export const utcMinute = (time: number): string => `${isoTime(time).slice(0, 16).replace('T', ' ')} UTC`;

export type Fact = [label: string, value: string];
type Row = [label: string, value: string | undefined];

export function stageText(state: StageState, note: string | undefined, t: Translate): string {
  const label = stageStateLabels(t)[state];
  return note ? t('{{state}}, {{note}}', { state: label, note }) : label;
}

function updateRows(assessment: Assessment, t: Translate): Row[] {
  const { stage, requested, startedAt, percent, estimate, pools, stages, now } = assessment;

  return [
    [t('Requested'), stage === 'release' ? undefined : requested],
    [t('Progress'), percent === undefined ? t('Unknown') : `${percent}%`],
    [t('Elapsed'), startedAt === undefined ? undefined : durationText(minutesBetween(startedAt, now), t)],
    [
      t('Time left'),
      estimate
        ? t('{{range}}, around {{time}}', {
            range: rangeText(estimate, t),
            time: utcMinute(now + estimate.likelyMinutes * MINUTE),
          })
        : assessment.noEstimateReason,
    ],
    [
      t('Nodes done'),
      pools
        .flatMap(({ name, expectedEnd }) =>
          expectedEnd === undefined
            ? []
            : t('{{name}} around {{time}}', { name, time: utcMinute(expectedEnd) }),
        )
        .join('; '),
    ],
    [t('Last progress'), assessment.lastMove],
    [t('ClusterVersion waits on'), nameList(assessment.waitingOn, t)],
    ...stages.map(({ title, state, count }): Row => [title, stageText(state, count, t)]),
  ];
}

/** The facts at the head of a text or Markdown report. */
export function overviewRows(assessment: Assessment, t: Translate, origin?: Origin): Fact[] {
  const {
    cluster: { id, name },
    kind,
    stage,
    to,
    route,
    now,
  } = assessment;
  const rows: Row[] = [
    [t('Outage'), origin && outageText(origin, t)],
    ...(origin?.clockWarnings ?? []).map((text): Row => [t('Warning'), text]),
    [t('Cluster'), id && name ? `${name} (${id})` : (name ?? id ?? t('Unknown'))],
    [t('Version'), kind === 'multi-arch' ? `${releaseName(to)}, ${route}` : route],
    ...(stage === 'none' ? [] : updateRows(assessment, t)),
    [t('Source'), origin && sourceText(origin, t)],
    [t('Assessed at'), utcMinute(now)],
  ];
  return rows.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

export const checkHeadline = ({ nextUpdate }: Assessment, t: Translate): string =>
  nextUpdate?.headline ?? t('The next update is blocked, since an update or a rollout has not finished');

/** The progress of a paused update says nothing about the next one. */
export const checkOverviewRows = (assessment: Assessment, t: Translate, origin?: Origin): Fact[] =>
  overviewRows(
    assessment.nextUpdate
      ? { ...assessment, kind: 'none', stage: 'none', route: releaseName(assessment.to) }
      : assessment,
    t,
    origin,
  );
