// The console's own conventions: the English text is the key, and `~` separates a namespace.
export default {
  input: ['src/**/*.{ts,tsx}', '!src/**/*.test.{ts,tsx}', '!src/**/testing/**', 'console-extensions.json'],
  output: 'locales/$LOCALE/$NAMESPACE.json',
  locales: ['en'],
  defaultNamespace: 'plugin__update-status-plugin',
  namespaceSeparator: '~',
  keySeparator: false,
  defaultValue: (_locale, _namespace, key, value) => value || key,
  resetDefaultValueLocale: 'en',
  createOldCatalogs: false,
  sort: true,
  failOnWarnings: true,
  lexers: {
    ts: ['JavascriptLexer'],
    tsx: ['JsxLexer'],
    json: [
      class ExtensionLexer {
        on() {}
        extract(text) {
          return [...text.matchAll(/"%([^%]+)%"/g)].map(([, key]) => ({ key }));
        }
      },
    ],
  },
};
