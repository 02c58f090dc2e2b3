import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { name } from '../../package.json';

export type Catalogue = Record<string, string>;

const FOLDER = path.join(__dirname, '../../locales');
const PLURAL_SUFFIX = /_(zero|one|two|few|many|other)$/;

export const LANGUAGES = readdirSync(FOLDER).filter((folder) => /^[a-z]+$/.test(folder) && folder !== 'en');

export const readCatalogue = (language: string): Catalogue =>
  JSON.parse(readFileSync(path.join(FOLDER, language, `plugin__${name}.json`), 'utf8')) as Catalogue;

/** The texts that the source passes to `t`: the keys, with each plural once. */
const textsIn = (catalogue: Catalogue): string[] => [
  ...new Set(Object.keys(catalogue).map((key) => key.replace(PLURAL_SUFFIX, ''))),
];

const placeholdersIn = (text: string): string => [...new Set(text.match(/{{.*?}}/g))].sort().join(' ');

/** The keys that a language needs for one English text. */
function keysFor(text: string, language: string, english: Catalogue): string[] {
  if (!Object.hasOwn(english, `${text}_other`)) return [text];
  return new Intl.PluralRules(language).resolvedOptions().pluralCategories.map((form) => `${text}_${form}`);
}

/** The keys to add, for each English text that has no translation at all. */
export function untranslated(language: string, catalogue: Catalogue, english: Catalogue): string[] {
  const translated = new Set(textsIn(catalogue));
  return textsIn(english)
    .filter((text) => !translated.has(text))
    .flatMap((text) => keysFor(text, language, english));
}

/** What would show wrongly, or never. A text that is left out is no mistake, since it shows in English. */
export function mistakesIn(language: string, catalogue: Catalogue, english: Catalogue): string[] {
  const known = new Set(textsIn(english));
  const needed = new Set(textsIn(catalogue).flatMap((text) => keysFor(text, language, english)));
  function mistakeAt(key: string): string | undefined {
    const text = key.replace(PLURAL_SUFFIX, '');
    const translation = catalogue[key];
    if (!known.has(text)) return 'English has no such text';
    if (!needed.has(key)) return 'this form is never read';
    if (translation === undefined) return 'this form is missing';
    if (translation.trim() === '') return 'it is empty';
    // The key is the English plural. A singular needs its placeholders too: French uses that form for 0.
    const expected = placeholdersIn(text);
    return placeholdersIn(translation) === expected
      ? undefined
      : `its placeholders must be ${expected || 'none'}`;
  }
  return [...new Set([...Object.keys(catalogue), ...needed])].flatMap((key) => {
    const mistake = mistakeAt(key);
    return mistake ? [`"${key}": ${mistake}`] : [];
  });
}
