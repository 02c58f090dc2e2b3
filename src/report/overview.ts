import type { Assessment } from '../assessment/assess';
import { stagesOf, stageStateLabels } from '../assessment/stages';
import { lastMoveText, noEstimateReason, rangeText, roughDuration, routeText } from '../assessment/summary';
import { durationText } from '../cluster/format';
import { isoTime, MINUTE, minutesBetween } from '../cluster/time';

export const utcMinute = (time: number): string => `${isoTime(time).slice(0, 16).replace('T', ' ')} UTC`;

type Row = [label: string, value: string | undefined];

function updateRows(assessment: Assessment): Row[] {
  const { update, percent, estimate, now, t } = assessment;
  const states = stageStateLabels(t);
  const finishes = [...(estimate?.pools ?? [])].map(
    ([name, { minutes }]) => `${name} ${roughDuration(minutes, t)}`,
  );
  return [
    [t('Requested'), update.stage === 'release' ? undefined : update.request?.label],
    [t('Progress'), percent === undefined ? t('Unknown') : `${String(percent)}%`],
    [
      t('Elapsed'),
      update.startedAt === undefined ? undefined : durationText(minutesBetween(update.startedAt, now), t),
    ],
    [
      t('Time left'),
      estimate
        ? t('{{range}}, around {{time}}', {
            range: rangeText(estimate, t),
            time: utcMinute(now + estimate.likelyMinutes * MINUTE),
          })
        : noEstimateReason(assessment),
    ],
    [t('Pools done in'), finishes.join(', ')],
    [t('Last move'), lastMoveText(assessment)],
    ...stagesOf(assessment).map(({ title, state, count }): Row => [
      title,
      [states[state], count].filter(Boolean).join(', '),
    ]),
  ];
}

/** The facts at the head of a text or Markdown report. */
export function overviewRows(assessment: Assessment): [label: string, value: string][] {
  const { update, now, t } = assessment;
  const route = routeText(update, t);
  const rows: Row[] = [
    [t('Version'), update.kind === 'multi-arch' ? `${update.to ?? ''}, ${route}` : route],
    ...(update.stage === 'none' ? [] : updateRows(assessment)),
    [t('Assessed at'), utcMinute(now)],
  ];
  return rows.flatMap(([label, value]) => (value ? [[label, value]] : []));
}
