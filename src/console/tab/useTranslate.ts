import { useTranslation } from 'react-i18next';
import type { Translate } from '../../shared/text';
import { translator } from '../common/translator';

let shared: { t: Translate; key: string } | undefined;

/** The same function in every component, since `assess` reuses its result only for the same one. */
export function useTranslate(): Translate {
  const { t: translate, i18n, ready } = useTranslation('plugin__update-status-plugin');
  const key = [i18n.language, i18n.resolvedLanguage, ready].join();
  if (shared?.key !== key) shared = { t: translator(translate, i18n), key };
  return shared.t;
}
