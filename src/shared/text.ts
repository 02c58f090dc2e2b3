import { memoize } from './memoize';
import { isoTime } from './time';

export type Values = Record<string, string | number | undefined>;

/** i18next's `t`. The English text is the key, so it must be a plain literal. */
export interface Translate {
  (text: string, values?: Values): string;
  /** The user's language, for `Intl`. */
  language: string;
}

export interface Languages {
  /** As the user or the browser gave it. */
  language: string;
  /** The first that the console has texts for. */
  resolvedLanguage?: string;
}

/**
 * The locale for `Intl`: the language of the texts, with the user's region. A German browser gets English
 * sentences, so it must not get "5 Minuten" inside them.
 */
export function localeOf({ language, resolvedLanguage = 'en' }: Languages): string {
  try {
    return new Intl.Locale(resolvedLanguage, { region: new Intl.Locale(language).region }).toString();
  } catch {
    // The console passes on whatever the browser says, such as "en-US@posix".
    return resolvedLanguage;
  }
}

// A formatter costs far more to make than to use.
const formatters = memoize(({ language }: Translate) => {
  const unit = (name: string): Intl.NumberFormat =>
    new Intl.NumberFormat(language, { style: 'unit', unit: name, unitDisplay: 'long' });
  const units = new Intl.ListFormat(language, { type: 'unit', style: 'narrow' });
  return {
    number: new Intl.NumberFormat(language),
    percent: new Intl.NumberFormat(language, { style: 'percent' }),
    utc: new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' }),
    minutes: unit('minute'),
    hours: unit('hour'),
    days: unit('day'),
    units,
    list: new Intl.ListFormat(language),
  };
});

/** The values as a text shows them, with every number in the language's form. */
export function shownValues(values: Values, t: Translate): Values {
  const shown = (value: Values[string]): Values[string] =>
    typeof value === 'number' ? formatters(t).number.format(value) : value;
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, shown(value)]));
}

export const percentText = (percent: number, t: Translate): string =>
  formatters(t).percent.format(percent / 100);

/** For a report, which travels between time zones. English has ISO's order, which all its regions read alike. */
export const utcMinute = (time: number, t: Translate): string =>
  `${t.language.startsWith('en') ? isoTime(time).slice(0, 16).replace('T', ' ') : formatters(t).utc.format(time)} UTC`;

type Named = string | { name: string } | { metadata: { name: string } };

function nameOf(named: Named): string {
  if (typeof named === 'string') return named;
  return 'name' in named ? named.name : named.metadata.name;
}

/** "a, b, c, and 4 more". */
export function nameList(all: readonly Named[], t: Translate, shown = 3): string {
  const { list } = formatters(t);
  if (all.length <= shown + 1) return list.format(all.map(nameOf));
  return list.format([...all.slice(0, shown).map(nameOf), t('{{more}} more', { more: all.length - shown })]);
}

export function durationText(totalMinutes: number, t: Translate): string {
  const { minutes, hours, days, units } = formatters(t);
  const whole = Math.floor(totalMinutes);
  if (whole < 1) return t('less than a minute');
  if (whole < 90) return minutes.format(whole);
  if (whole >= 72 * 60) return days.format(Math.floor(whole / 1440));
  const inHours = hours.format(Math.floor(whole / 60));
  return whole >= 10 * 60 || whole % 60 === 0 ? inHours : units.format([inHours, minutes.format(whole % 60)]);
}

/** Joins whole sentences, so that each can be translated alone. Japanese and Chinese put no space between them. */
export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(' ').replaceAll('。 ', '。');
