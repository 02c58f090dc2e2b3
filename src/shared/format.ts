import { memoize } from './memoize';
import type { Translate } from './translate';

// A formatter costs far more to make than to use.
const formatters = memoize(({ language }: Translate) => {
  const unit = (name: string): Intl.NumberFormat =>
    new Intl.NumberFormat(language, { style: 'unit', unit: name, unitDisplay: 'long' });
  const units = new Intl.ListFormat(language, { type: 'unit', style: 'narrow' });
  return {
    minutes: unit('minute'),
    hours: unit('hour'),
    days: unit('day'),
    units,
    list: new Intl.ListFormat(language),
  };
});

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
