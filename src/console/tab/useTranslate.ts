import { useTranslation } from 'react-i18next';
import { localeOf, shownValues, type Translate, type Values } from '../../shared/text';

const MAX_CACHED = 1000;

/** Each assessment asks for hundreds of strings, nearly all the same as last time. */
function withCache(translate: (text: string, options?: object) => string, language: string): Translate {
  const cache = new Map<string, string>();
  const t = (text: string, values?: Values): string => {
    const key = values ? text + JSON.stringify(values) : text;
    // i18next chooses the plural by `count`, and fills the text from `replace`.
    const translated =
      cache.get(key) ?? translate(text, values && { ...values, replace: shownValues(values, t) });
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(key, translated);
    return translated;
  };
  t.language = language;
  return t;
}

let shared: { t: Translate; key: string } | undefined;

/** The same function in every component, since `assess` reuses its result only for the same one. */
export function useTranslate(): Translate {
  const { t: translate, i18n, ready } = useTranslation('plugin__update-status-plugin');
  const key = [i18n.language, i18n.resolvedLanguage, ready].join();
  if (shared?.key !== key) shared = { t: withCache(translate, localeOf(i18n)), key };
  return shared.t;
}
