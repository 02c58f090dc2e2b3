import { useTranslation } from 'react-i18next';
import { localeOf } from '../../shared/locale';
import type { Translate, Values } from '../../shared/translate';

const MAX_REMEMBERED = 1000;

/** Remembers its results, since each assessment asks for hundreds of strings and nearly all are as before. */
function remembering(translate: (text: string, values?: Values) => string, language: string): Translate {
  const known = new Map<string, string>();
  const t = (text: string, values?: Values): string => {
    const key = values ? text + JSON.stringify(values) : text;
    const translated = known.get(key) ?? translate(text, values);
    if (known.size >= MAX_REMEMBERED) known.clear();
    known.set(key, translated);
    return translated;
  };
  return Object.assign(t, { language });
}

let shared: { t: Translate; key: string } | undefined;

/** The same function in every component, since `assess` reuses its result only for the same one. */
export function useTranslate(): Translate {
  const { t: translate, i18n, ready } = useTranslation('plugin__update-status-plugin');
  const key = [i18n.language, i18n.resolvedLanguage, ready].join();
  if (shared?.key !== key) shared = { t: remembering(translate, localeOf(i18n)), key };
  return shared.t;
}
