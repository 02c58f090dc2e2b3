import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { TimelineRow } from '../../../assessment/rows';
import { stageStateLabels } from '../../../assessment/wording';
import type { Translate } from '../../../shared/text';
import { earliest, latest, MINUTE } from '../../../shared/time';
import { Status, toneOf } from '../Status';
import { Steps } from '../findings/Findings';
import { Fold, Section } from '../sections';
import { type Clock, useClock } from '../time';
import { useTranslate } from '../useTranslate';
import './timeline.css';

function rowText(row: TimelineRow, clock: Clock, t: Translate): string {
  const { state, startedAt, endedAt, expected, blockedSince } = row;
  if (state === 'done' && startedAt !== undefined && endedAt !== undefined)
    return t('{{period}} ({{duration}})', {
      period: clock.between(startedAt, endedAt),
      duration: clock.duration(startedAt, endedAt),
    });
  if (state === 'done')
    return endedAt ? t('Done at {{time}}', { time: clock.near(endedAt) }) : t('Done, times unknown');
  if (state === 'stuck' && blockedSince !== undefined)
    return t('Stuck since {{time}}', { time: clock.near(blockedSince) });
  if (state === 'slow' && blockedSince !== undefined)
    return t('May be stuck since {{time}}', { time: clock.near(blockedSince) });
  if (state === 'pending' && expected)
    return t('Expected {{period}}', { period: clock.between(expected.from, expected.to) });
  if (state === 'running' && expected) return t('Expected until {{time}}', { time: clock.near(expected.to) });
  return stageStateLabels(t)[state];
}

type Bar = [look: string, from: number, to: number];

function rowBars({ state, startedAt, endedAt, expected, blockedSince }: TimelineRow, now: number): Bar[] {
  const bars: Bar[] = [];
  if (startedAt !== undefined && state === 'done') bars.push(['done', startedAt, endedAt ?? startedAt]);
  else if (startedAt !== undefined && state !== 'paused') bars.push(['running', startedAt, endedAt ?? now]);
  if (state === 'stuck' || state === 'slow')
    bars.push([state, latest([blockedSince, startedAt]) ?? now, now]);
  if (expected) bars.push(['expected', expected.from, expected.to]);
  return bars;
}

/** Each bar has its times beside it in words, so the chart is its own text equivalent. */
export function Timeline({ rows }: { rows: readonly TimelineRow[] }): React.ReactElement {
  const t = useTranslate();
  const clock = useClock();
  const { now } = clock;
  const isOver = rows.every(({ state }) => state === 'done');
  const start = earliest([now, ...rows.map(({ startedAt }) => startedAt)]) ?? now;
  const ends = rows.flatMap(({ endedAt, expected }) => [endedAt, expected?.to]);
  const end = latest([start + MINUTE, isOver ? undefined : now, ...ends]) ?? now;
  const share = (moment: number): number =>
    Math.round(Math.min(1, Math.max(0, (moment - start) / (end - start))) * 1000) / 10;
  const nowAt = { left: `${share(now)}%` };
  return (
    <ul className="update-status-plugin-timeline">
      {!isOver && (
        <li className="update-status-plugin-timeline__row" aria-hidden>
          <span className="update-status-plugin-timeline__track">
            <span className="update-status-plugin-timeline__now-label" style={nowAt}>
              {t('Now')}
            </span>
          </span>
        </li>
      )}
      {rows.map((row) => (
        <li
          key={row.pool ?? ''}
          className="update-status-plugin-timeline__row"
          data-test="timeline-row"
          data-state={row.state}
        >
          <span>{row.pool ? t('{{pool}} nodes', { pool: row.pool }) : t('Cluster Operators')}</span>
          <span className="update-status-plugin-timeline__track" aria-hidden>
            {rowBars(row, now).map(([look, from, to]) => (
              <span
                key={look}
                className={`update-status-plugin-bar update-status-plugin-bar--${look}`}
                style={{ left: `${share(from)}%`, width: `${Math.max(0, share(to) - share(from))}%` }}
              />
            ))}
            {!isOver && <span className="update-status-plugin-timeline__now" style={nowAt} />}
          </span>
          <Status tone={toneOf(row.state)} text={rowText(row, clock, t)} />
        </li>
      ))}
      <li className="update-status-plugin-timeline__row" aria-hidden>
        <span className="update-status-plugin-timeline__axis">
          <span>{clock.near(start)}</span>
          <span>{clock.near(end)}</span>
        </span>
      </li>
    </ul>
  );
}

export function TimelineSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { timeline, windowAdvice } = assessment;
  if (timeline.length === 0) return null;
  return (
    <Section title={t('Timeline')} testId="timeline">
      <Timeline rows={timeline} />
      {windowAdvice && (
        <Fold title={windowAdvice.title} testId="window-advice">
          <div>{windowAdvice.detail}</div>
          <Steps steps={windowAdvice.steps} />
        </Fold>
      )}
    </Section>
  );
}
