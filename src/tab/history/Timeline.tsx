import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { durationText, sentences } from '../../cluster/format';
import { latest, MINUTE, minutesBetween } from '../../cluster/time';
import type { Span } from '../../update/timeline';
import { ToneIcon } from '../Status';
import { useTimeFormat } from '../useTimeFormat';

const MAX_MARKS = 5;

function spanText(
  { state, startedAt, endedAt, expected }: Span,
  { now, t }: Assessment,
  clock: (time: number) => string,
): string {
  if (state === 'done') {
    if (startedAt === undefined || endedAt === undefined) return t('Done');
    return t('{{start}} to {{end}}, {{duration}}', {
      start: clock(startedAt),
      end: clock(endedAt),
      duration: durationText(minutesBetween(startedAt, endedAt), t),
    });
  }
  if (state === 'paused') return t('Paused');
  if (state === 'pending')
    return expected
      ? t('Expected {{start}} to {{end}}', { start: clock(expected.from), end: clock(expected.to) })
      : t('Waiting');
  return sentences(
    startedAt === undefined
      ? t('In progress.')
      : t('Since {{time}}.', { time: clock(Math.min(startedAt, now)) }),
    expected && t('Expected until {{time}}.', { time: clock(expected.to) }),
  );
}

function Row({
  label,
  text,
  children,
}: {
  label: string;
  text: string;
  children: React.ReactNode;
}): React.ReactElement {
  return (
    <li className="update-status-plugin-timeline__row" data-test="timeline-row">
      <span>{label}</span>
      <span className="update-status-plugin-timeline__track" aria-hidden>
        {children}
      </span>
      <span className="update-status-plugin-subtle">{text}</span>
    </li>
  );
}

/** Each bar has its times beside it in words, so the chart is its own text equivalent. */
export function Timeline({
  spans,
  assessment,
}: {
  spans: readonly Span[];
  assessment: Assessment;
}): React.ReactElement {
  const { update, findings, now, t } = assessment;
  const time = useTimeFormat();
  const clock = (moment: number): string => time.near(moment, now);
  const start = Math.min(update.startedAt ?? now, now);
  const end = latest([now, start + MINUTE, ...spans.map(({ expected }) => expected?.to)]) ?? now;
  const share = (moment: number): number =>
    Math.round(Math.min(1, Math.max(0, (moment - start) / (end - start))) * 1000) / 10;
  const at = (moment: number): React.CSSProperties => ({ left: `${String(share(moment))}%` });
  const bar = (look: string, from: number, to: number): React.ReactElement => (
    <span
      className={`update-status-plugin-bar update-status-plugin-bar--${look}`}
      style={{ ...at(from), width: `${String(Math.max(0, share(to) - share(from)))}%` }}
    />
  );
  const nowLine = <span className="update-status-plugin-timeline__now" style={at(now)} />;
  const marks = findings
    .flatMap(({ severity, since, title }) =>
      severity !== 'info' && since !== undefined ? [{ severity, since, title }] : [],
    )
    .slice(0, MAX_MARKS);

  return (
    <ul className="update-status-plugin-timeline">
      {spans.map((span) => (
        <Row
          key={span.pool ?? ''}
          label={span.pool ? t('Pool {{name}}', { name: span.pool }) : t('Operators')}
          text={spanText(span, assessment, clock)}
        >
          {span.startedAt !== undefined &&
            span.state !== 'paused' &&
            bar(span.state, span.startedAt, span.endedAt ?? (span.state === 'done' ? span.startedAt : now))}
          {span.expected && bar('expected', span.expected.from, span.expected.to)}
          {nowLine}
        </Row>
      ))}
      {marks.map(({ severity, since, title }, index) => (
        <Row key={index} label={t('Finding')} text={`${clock(since)}: ${title}`}>
          <span className="update-status-plugin-timeline__mark" style={at(since)} data-test="timeline-mark">
            <ToneIcon tone={severity} />
          </span>
          {nowLine}
        </Row>
      ))}
      <li className="update-status-plugin-timeline__row" aria-hidden>
        <span />
        <span className="update-status-plugin-row update-status-plugin-row--spread update-status-plugin-subtle">
          <span>{clock(start)}</span>
          <span>{clock(end)}</span>
        </span>
        <span className="update-status-plugin-subtle">
          {sentences(
            t('The line is now.'),
            spans.some(({ expected }) => expected) && t('Dashed bars are expected.'),
          )}
        </span>
      </li>
    </ul>
  );
}
