import { expect, it } from 'vitest';
import { safeJson } from './safe-json';

it('escapes what a terminal would act on, and keeps the value', () => {
  const text = 'é\x1b[2J\x9b2J\u202eevil\u2066';
  expect(safeJson(text)).toBe(String.raw`"é\u001b[2J\u009b2J\u202eevil\u2066"`);
  expect(JSON.parse(safeJson(text))).toBe(text);
});
