import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import catalogue from '../../locales/en/plugin__update-status-plugin.json';

// The extractor reads some options, such as `key`, as its own settings, and then drops the text without a word.
it('has every text that the source passes to t', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((file) =>
    /(?<!\.test)\.tsx?$/.test(file),
  );
  const source = files.map((file) => readFileSync(`src/${file}`, 'utf8')).join('\n');
  const texts = [...source.matchAll(/\bt\(\s*(['"])(.+?)\1\s*[,)]/g)].map(([, , text]) =>
    text!.replaceAll("\\'", "'"),
  );
  expect(texts.length).toBeGreaterThan(500);
  expect(texts.filter((text) => !(text in catalogue || `${text}_other` in catalogue))).toEqual([]);
});
