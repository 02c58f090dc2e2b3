import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { durationText, localeOf, nameList, percentText, sentences, utcMinute } from './text';

it.each([
  [0.9, 'less than a minute'],
  [1, '1 minute'],
  [89, '89 minutes'],
  [91, '1 hour 31 minutes'],
  [120, '2 hours'],
  [53 * 60 + 15, '53 hours'],
  [72 * 60, '3 days'],
])('words %s minutes as "%s"', (minutes, text) => {
  expect(durationText(minutes, english)).toBe(text);
});

it('shortens a list only when that saves more than one name', () => {
  expect(nameList(['a', 'b', 'c', 'd'], english)).toBe('a, b, c, and d');
  expect(nameList(['a', 'b', 'c', 'd', 'e'], english)).toBe('a, b, c, and 2 more');
});

it("follows the user's language", () => {
  const french = Object.assign((text: string) => text, { language: 'fr' });
  expect(nameList(['a', 'b'], french)).toBe('a et b');
  expect(durationText(180, french)).toMatch(/^3\sheures$/);
});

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

it.each([
  ['en-GB', '62%', '2026-03-10 21:05 UTC'],
  ['es', '62 %', '10 mar 2026, 21:05 UTC'],
  ['ja', '62%', '2026/03/10 21:05 UTC'],
])('writes a percent and the time of a report in %s', (language, percent, time) => {
  const t = Object.assign((text) => text, { language });
  expect(percentText(62, t).replace(/\s/, ' ')).toBe(percent);
  expect(utcMinute(Date.UTC(2026, 2, 10, 21, 5, 59), t)).toBe(time);
});

it('puts no space after a Japanese or Chinese full stop', () => {
  expect(sentences('一。', false, 'Two.', '三。')).toBe('一。Two. 三。');
});
