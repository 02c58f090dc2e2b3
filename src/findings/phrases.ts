import type { Source } from '../cluster/snapshot';
import type { Translate } from '../cluster/translate';

const NAMES_SHOWN = 3;

export function nameList(names: readonly string[], t: Translate): string {
  if (names.length <= NAMES_SHOWN + 1) return names.join(', ');
  return t('{{names}} and {{more}} more', {
    names: names.slice(0, NAMES_SHOWN).join(', '),
    more: names.length - NAMES_SHOWN,
  });
}

/** "node worker-1" or "7 nodes". */
export const nodesPhrase = (nodes: readonly { name: string }[], t: Translate): string =>
  nodes.length === 1
    ? t('node {{name}}', { name: nodes[0]?.name })
    : t('{{count}} nodes', { count: nodes.length, defaultValue_one: '{{count}} node' });

export function durationText(totalMinutes: number, t: Translate): string {
  const rounded = Math.floor(totalMinutes);
  const minutes = (count: number): string =>
    t('{{count}} minutes', { count, defaultValue_one: '{{count}} minute' });
  const hours = (count: number): string =>
    t('{{count}} hours', { count, defaultValue_one: '{{count}} hour' });
  if (rounded < 1) return t('less than a minute');
  if (rounded < 90) return minutes(rounded);
  if (rounded >= 72 * 60)
    return t('{{count}} days', { count: Math.floor(rounded / 1440), defaultValue_one: '{{count}} day' });
  if (rounded >= 10 * 60 || rounded % 60 === 0) return hours(Math.floor(rounded / 60));
  return t('{{hours}} {{minutes}}', {
    hours: hours(Math.floor(rounded / 60)),
    minutes: minutes(rounded % 60),
  });
}

/** Whole sentences, so that each can be translated alone. */
export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(' ');

/** Says why evidence is missing, so that its absence is not read as health. */
export function unreadNote({ state }: Source<unknown>, kind: string, t: Translate): string | undefined {
  if (state === 'ready' || state === 'loading') return undefined;
  if (state === 'forbidden')
    return t('You may not read {{kind}} objects here, so the cause may be hidden.', { kind });
  if (state === 'partial')
    return t('Only some {{kind}} objects could be read, so the cause may be hidden.', { kind });
  return t('No {{kind}} objects could be read here, so the cause may be hidden.', { kind });
}
