import i18next from 'i18next';
import { describe, expect, it } from 'vitest';
import { english as commandLineEnglish } from '../../standalone/english';
import { LANGUAGES, mistakesIn, readCatalogue, untranslated } from './catalogues';

const NODES = '{{count}} nodes';

describe('the catalogues', () => {
  it("are those of the console's languages", () => {
    expect(LANGUAGES).toEqual(['es', 'fr', 'ja', 'ko', 'zh']);
  });

  it.each(LANGUAGES)('have no mistake in %s', (language) => {
    expect(mistakesIn(language, readCatalogue(language), readCatalogue('en'))).toEqual([]);
  });

  it.each([
    ['ja', 1, '1 ノード'],
    ['zh-CN', 1, '1 个节点'],
    ['fr', 0, '0 nœud'],
    ['es', 1_000_000, '1000000 nodos'],
    ['de', 1, '1 node'],
  ])("give %s its form for %i, with the console's settings", async (lng, count, expected) => {
    const t = await i18next.createInstance().init({
      lng,
      fallbackLng: 'en',
      load: 'languageOnly',
      keySeparator: false,
      resources: Object.fromEntries(
        ['en', ...LANGUAGES].map((language) => [language, { translation: readCatalogue(language) }]),
      ),
    });
    expect(t(NODES, { count, defaultValue_one: '{{count}} node' })).toBe(expected);
  });

  it('are not needed for the plurals of the command line', () => {
    const nodes = (count) => commandLineEnglish(NODES, { count, defaultValue_one: '{{count}} node' });
    expect([0, 1, 2].map(nodes)).toEqual(['0 nodes', '1 node', '2 nodes']);
  });
});

describe('the check', () => {
  const english = {
    Log: 'Log',
    '{{a}} of {{b}}': '{{a}} of {{b}}',
    [`${NODES}_one`]: '{{count}} node',
    [`${NODES}_other`]: NODES,
  };
  const forms = (...names) => Object.fromEntries(names.map((name) => [`${NODES}_${name}`, '{{count}} x']));

  it.each([
    ['ja', { '{{a}} of {{b}}': '{{b}} 中 {{a}}', ...forms('other') }],
    ['fr', forms('one', 'many', 'other')],
    ['ko', {}],
  ])('accepts in %s %j', (language, catalogue) => {
    expect(mistakesIn(language, catalogue, english)).toEqual([]);
  });

  it.each([
    ['es', { '{{a}} of {{b}}': '{{a}} de {{c}}' }, 'must be {{a}} {{b}}'],
    ['es', { '{{a}} of {{b}}': '{{a}} de {{b}' }, 'must be {{a}} {{b}}'],
    ['es', { Log: 'Registro {{a}}' }, 'must be none'],
    ['fr', { ...forms('many', 'other'), [`${NODES}_one`]: 'un nœud' }, 'must be {{count}}'],
    ['fr', forms('one', 'other'), '_many": this form is missing'],
    ['ja', forms('one', 'other'), '_one": this form is never read'],
    ['ja', { ...forms('other'), [NODES]: '{{count}} x' }, 'nodes": this form is never read'],
    ['ko', { Log: ' ' }, 'it is empty'],
    ['zh', { Logs: '日志' }, 'English has no such text'],
  ])('refuses in %s %j', (language, catalogue, mistake) => {
    expect(mistakesIn(language, catalogue, english)).toEqual([expect.stringContaining(mistake)]);
  });

  it('lists the keys that a language still needs', () => {
    expect(untranslated('ja', { Log: 'ログ' }, english)).toEqual(['{{a}} of {{b}}', `${NODES}_other`]);
    expect(untranslated('fr', forms('one', 'many', 'other'), english)).toEqual(['Log', '{{a}} of {{b}}']);
  });
});
