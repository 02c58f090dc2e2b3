import type { UpdateRecord } from '../assessment/update-record';
import { softwareParts } from '../assessment/wording';
import { durationText } from '../shared/format';
import { minutesBetween, type Time } from '../shared/time';
import type { Translate } from '../shared/translate';
import { type Fact, utcMinute } from './overview';

/** How the last update went, for a change ticket. */
export function changeRecord(record: UpdateRecord, t: Translate): Fact[] {
  const { route, startedAt, controlPlaneFinishedAt, finishedAt, timeline, software } = record;
  const unknown = t('Unknown');
  const after = (start: Time, end: Time): string =>
    start === undefined || end === undefined
      ? unknown
      : t('{{time}}, after {{duration}}', {
          time: utcMinute(end),
          duration: durationText(minutesBetween(start, end), t),
        });
  const slowest = (durations: UpdateRecord['slowestNodes']): string =>
    durations
      .map(({ name, minutes }) =>
        t('{{name}} (about {{duration}})', { name, duration: durationText(minutes, t) }),
      )
      .join(', ') || unknown;
  return [
    [t('Version'), route],
    [t('Started'), utcMinute(startedAt)],
    [t('Control plane finished'), after(startedAt, controlPlaneFinishedAt)],
    [t('Finished, workers included'), after(startedAt, finishedAt)],
    ...timeline.map(({ pool, startedAt: start, endedAt }): Fact => [
      pool ? t('{{pool}} nodes finished', { pool }) : t('Cluster Operators finished'),
      start === undefined && endedAt !== undefined ? utcMinute(endedAt) : after(start, endedAt),
    ]),
    [t('Slowest cluster Operators'), slowest(record.slowestOperators)],
    [t('Slowest nodes'), slowest(record.slowestNodes)],
    ...software.map(({ pool, before, after: now }): Fact => [
      t('{{pool}} software', { pool }),
      softwareParts(t)
        .filter(([, valueOf]) => valueOf(before) ?? valueOf(now))
        .map(([part, valueOf]) =>
          t('{{part}} {{before}} → {{after}}', {
            part,
            before: valueOf(before) ?? unknown,
            after: valueOf(now) ?? unknown,
          }),
        )
        .join('; ') || unknown,
    ]),
  ];
}
