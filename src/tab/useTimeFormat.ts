import { useTranslation } from 'react-i18next';

export interface TimeFormat {
  /** The time of day, with the date unless it is on the same day as `now`. */
  near: (time: number, now: number) => string;
  full: (time: number) => string;
}

function timeFormat(language: string | undefined): TimeFormat {
  const make = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat => {
    try {
      return new Intl.DateTimeFormat(language, options);
    } catch {
      // Not every language that i18next takes is a valid tag.
      return new Intl.DateTimeFormat(undefined, options);
    }
  };
  const [clock, day, full] = [
    make({ timeStyle: 'short' }),
    make({ month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' }),
    make({ dateStyle: 'medium', timeStyle: 'short' }),
  ];
  const isSameDay = (a: number, b: number): boolean =>
    new Date(a).toDateString() === new Date(b).toDateString();
  return {
    near: (time, now) => (isSameDay(time, now) ? clock : day).format(time),
    full: (time) => full.format(time),
  };
}

// Formats are slow to make, and a page has dozens of users of one.
const formats = new Map<string, TimeFormat>();

/** Dates and times in the console's language. */
export function useTimeFormat(): TimeFormat {
  const { language } = useTranslation('plugin__update-status-plugin').i18n;
  const format = formats.get(language) ?? timeFormat(language);
  formats.set(language, format);
  return format;
}
