import { expect, it } from 'vitest';
import { durationText, localeOf, sentences } from './text';

it.each([
  ['fr', 'fr', 'fr', '5 minutes'],
  ['zh-CN', 'zh', 'zh-CN', '5分钟'],
  ['en-GB', 'en', 'en-GB', '5 minutes'],
  ['de-DE', 'en', 'en-DE', '5 minutes'],
  ['xx', undefined, 'en', '5 minutes'],
  ['en-US@posix', 'en', 'en', '5 minutes'],
  ['ja_JP', 'ja', 'ja', '5 分'],
  ['', undefined, 'en', '5 minutes'],
])('formats for "%s" with texts in %s as %s', (language, resolvedLanguage, locale, duration) => {
  const t = Object.assign((text) => text, { language: localeOf({ language, resolvedLanguage }) });
  expect(t.language).toBe(locale);
  expect(durationText(5, t).replace(/\s/, ' ')).toBe(duration);
});

it('puts no space after a Japanese or Chinese full stop', () => {
  expect(sentences('一。', false, 'Two.', '三。')).toBe('一。Two. 三。');
});
