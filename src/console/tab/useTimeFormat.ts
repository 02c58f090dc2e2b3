import * as React from 'react';
import { NowContext } from './now-context';
import { useTranslate } from './useTranslate';

/** Each carries its zone, since what is on the page gets pasted to people elsewhere. */
export interface TimeFormat {
  /** The time of day, with as much of the date as differs from today's. */
  near: (time: number) => string;
  between: (start: number, end: number) => string;
  full: (time: number) => string;
}

type Formats = Record<'clock' | 'day' | 'full', Intl.DateTimeFormat>;

// Formats are slow to make, and a page has dozens of users of one.
const known = new Map<string, Formats>();

function formatsFor(language: string): Formats {
  const clock = { hour: 'numeric', minute: '2-digit', timeZoneName: 'short' } as const;
  const day = { ...clock, month: 'short', day: 'numeric' } as const;
  const formats = known.get(language) ?? {
    clock: new Intl.DateTimeFormat(language, clock),
    day: new Intl.DateTimeFormat(language, day),
    full: new Intl.DateTimeFormat(language, { ...day, year: 'numeric' }),
  };
  known.set(language, formats);
  return formats;
}

/** Dates and times in the console's language. */
export function useTimeFormat(): TimeFormat {
  const { clock, day, full } = formatsFor(useTranslate().language);
  const now = React.useContext(NowContext);
  const isToday = (time: number): boolean => new Date(time).toDateString() === new Date(now).toDateString();
  const formatFor = (time: number): Intl.DateTimeFormat => {
    if (isToday(time)) return clock;
    return new Date(time).getFullYear() === new Date(now).getFullYear() ? day : full;
  };
  return {
    near: (time) => formatFor(time).format(time),
    between: (start, end) => formatFor(start).formatRange(start, Math.max(start, end)),
    full: (time) => full.format(time),
  };
}
