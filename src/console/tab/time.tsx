import * as React from 'react';
import { memoize } from '../../shared/memoize';
import { durationText, type Translate } from '../../shared/text';
import { isoTime, minutesBetween, type Time } from '../../shared/time';
import { useTranslate } from './useTranslate';

/** The cluster's time. It is a context so that a tick renders only the times again, and not the rows around them. */
export const NowContext = React.createContext(0);

/** Every time of day names its zone, since people paste the page to colleagues elsewhere. */
export interface Clock {
  now: number;
  /** The time of day, with as much of the date as differs from today's. */
  near: (time: number) => string;
  between: (start: number, end: number) => string;
  full: (time: number) => string;
  /** Until now, if there is no end. */
  duration: (start: number, end?: number) => string;
}

// Formats are slow to make, and dozens of components use them.
const formatsFor = memoize(({ language }: Translate) => {
  const clock = { hour: 'numeric', minute: '2-digit', timeZoneName: 'short' } as const;
  const day = { ...clock, month: 'short', day: 'numeric' } as const;
  const format = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(language, options);
  return { clock: format(clock), day: format(day), full: format({ ...day, year: 'numeric' }) };
});

const clockAt = memoize((t: Translate, now: number): Clock => {
  const { clock, day, full } = formatsFor(t);
  const isToday = (time: number): boolean => new Date(time).toDateString() === new Date(now).toDateString();
  const formatFor = (time: number): Intl.DateTimeFormat => {
    if (isToday(time)) return clock;
    return new Date(time).getFullYear() === new Date(now).getFullYear() ? day : full;
  };
  return {
    now,
    near: (time) => formatFor(time).format(time),
    between: (start, end) => formatFor(start).formatRange(start, Math.max(start, end)),
    full: (time) => full.format(time),
    duration: (start, end = now) => durationText(minutesBetween(start, end), t),
  };
});

/** The cluster's time, with formats in the console's language. It is the same object until the time changes. */
export const useClock = (): Clock => clockAt(useTranslate(), React.useContext(NowContext));

export const NOTHING = '–';

/** How long ago, with the exact moment on hover. */
export function Age({ since }: { since: Time }): React.ReactElement {
  const clock = useClock();
  if (since === undefined) return <>{NOTHING}</>;
  return (
    <time dateTime={isoTime(since)} title={clock.full(since)} className="update-status-plugin-unbroken">
      {clock.duration(since)}
    </time>
  );
}
