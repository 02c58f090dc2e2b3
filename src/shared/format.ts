import type { Translate } from './translate';

/** A formatter costs far more to make than to use. */
function perLanguage<T>(make: (language: string) => T): (t: Translate) => T {
  const made = new Map<string, T>();
  return ({ language }) => {
    const formatter = made.get(language) ?? make(language);
    made.set(language, formatter);
    return formatter;
  };
}

const unit = (name: string): ((t: Translate) => Intl.NumberFormat) =>
  perLanguage(
    (language) => new Intl.NumberFormat(language, { style: 'unit', unit: name, unitDisplay: 'long' }),
  );

const [minutes, hours, days] = [unit('minute'), unit('hour'), unit('day')];
const units = perLanguage((language) => new Intl.ListFormat(language, { type: 'unit', style: 'narrow' }));
const list = perLanguage((language) => new Intl.ListFormat(language));

/** "a, b, c, and 4 more". */
export function nameList(names: readonly string[], t: Translate, shown = 3): string {
  if (names.length <= shown + 1) return list(t).format(names);
  return list(t).format([...names.slice(0, shown), t('{{more}} more', { more: names.length - shown })]);
}

export function durationText(totalMinutes: number, t: Translate): string {
  const whole = Math.floor(totalMinutes);
  if (whole < 1) return t('less than a minute');
  if (whole < 90) return minutes(t).format(whole);
  if (whole >= 72 * 60) return days(t).format(Math.floor(whole / 1440));
  const inHours = hours(t).format(Math.floor(whole / 60));
  return whole >= 10 * 60 || whole % 60 === 0
    ? inHours
    : units(t).format([inHours, minutes(t).format(whole % 60)]);
}

/** Joins whole sentences, so that each can be translated alone. Japanese and Chinese put no space between them. */
export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(' ').replaceAll('。 ', '。');
