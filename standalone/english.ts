import i18next from 'i18next';
import type { Translate, Values } from '../src/shared/text';

const instance = i18next.createInstance();

// The English text is the key, and each plural carries its singular, so no catalogue is needed.
void instance.init({
  lng: 'en',
  initImmediate: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false },
});

export const english: Translate = Object.assign((text: string, values?: Values) => instance.t(text, values), {
  language: 'en',
});
