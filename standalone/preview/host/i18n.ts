import i18next, { type BackendModule, type ResourceKey } from 'i18next';
import Pseudo from 'i18next-pseudo';
import { initReactI18next } from 'react-i18next';
import { name } from '../../../package.json';
import { PLUGIN_PATH } from './load-plugin';
import { fetchJson } from './sdk/console-fetch';

const pluginLocales: BackendModule = {
  type: 'backend',
  init: () => undefined,
  read(language, namespace, done) {
    fetchJson<ResourceKey>(`${PLUGIN_PATH}locales/${language}/${namespace}.json`).then(
      (catalogue) => done(null, catalogue),
      (error: unknown) => done(error as Error, false),
    );
  },
};

/** Starts i18next with the console's settings, and its `lng` and `pseudolocalization` parameters. */
export async function startI18n(parameters: URLSearchParams): Promise<void> {
  const lng = parameters.get('lng') ?? 'en';
  const enabled = parameters.get('pseudolocalization') === 'true';
  document.documentElement.lang = lng;
  await i18next
    .use(new Pseudo({ enabled, languageToPseudo: lng, wrapped: true }))
    .use(pluginLocales)
    .use(initReactI18next)
    .init({
      lng,
      fallbackLng: 'en',
      load: 'languageOnly',
      ns: [`plugin__${name}`],
      // The console's own, so a key without the plugin's namespace is missed here too.
      defaultNS: 'public',
      nsSeparator: '~',
      contextSeparator: '~',
      keySeparator: false,
      postProcess: ['pseudo'],
      interpolation: { escapeValue: false },
      react: { useSuspense: true },
      saveMissing: true,
      missingKeyHandler: (_, namespace, key) => console.error(`Missing i18n key "${key}" in "${namespace}".`),
    });
}
