// npm run i18n:missing [-- LANGUAGE ...]
import { LANGUAGES, readCatalogue, untranslated } from './catalogues';

const asked = process.argv.slice(2);
const unknown = asked.find((language) => !LANGUAGES.includes(language));

if (unknown === undefined) {
  const english = readCatalogue('en');
  for (const language of asked.length > 0 ? asked : LANGUAGES) {
    const keys = untranslated(language, readCatalogue(language), english);
    console.log([`${language}: ${keys.length} untranslated`, ...keys].join('\n  '));
  }
} else {
  console.error(`No language "${unknown}". Choose from: ${LANGUAGES.join(', ')}.`);
  process.exitCode = 2;
}
