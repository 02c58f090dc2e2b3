import * as React from 'react';
import { useTranslation } from 'react-i18next';
import { localeOf } from '../cluster/locale';
import type { Translate, Values } from '../cluster/translate';

const MAX_REMEMBERED = 1000;

/** Remembers its results, since each assessment asks for hundreds of strings and nearly all are as before. */
export function useTranslate(): Translate {
  const { t: translate, i18n } = useTranslation('plugin__update-status-plugin');
  const { language, resolvedLanguage } = i18n;
  return React.useMemo<Translate>(() => {
    const known = new Map<string, string>();
    const t = (text: string, values?: Values): string => {
      const key = values ? text + JSON.stringify(values) : text;
      const translated = known.get(key) ?? translate<string>(text, values);
      if (known.size >= MAX_REMEMBERED) known.clear();
      known.set(key, translated);
      return translated;
    };
    return Object.assign(t, { language: localeOf({ language, resolvedLanguage }) });
  }, [translate, language, resolvedLanguage]);
}
