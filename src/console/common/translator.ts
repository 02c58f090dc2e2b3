import { type Languages, localeOf, shownValues, type Translate, type Values } from '../../shared/text';

const MAX_CACHED = 1000;

/** From the console's `t`. Cached, since each assessment asks for hundreds of strings, nearly all the same as last time. */
export function translator(
  translate: (text: string, options?: object) => string,
  languages: Languages,
): Translate {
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
  t.language = localeOf(languages);
  return t;
}
