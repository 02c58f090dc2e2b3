import { getI18n } from 'react-i18next';
import { localeOf, type Translate, type Values } from '../../shared/text';

const ns = 'plugin__update-status-plugin';

/**
 * For code that the console calls outside a component of ours, where nothing waits for the catalogue. Until that
 * has loaded this gives the English text, since asking for a key would log it as missing.
 */
export function translator(): Translate {
  const i18n = getI18n();
  const language = localeOf(i18n);
  const fixed = i18n.getFixedT(null, ns);
  function translate(text: string, values: Values = {}): string {
    if (i18n.exists(text, { ...values, ns })) return fixed(text, values);
    void i18n.loadNamespaces(ns);
    return i18n.services.interpolator.interpolate(text, values, language, {});
  }
  return Object.assign(translate, { language });
}
