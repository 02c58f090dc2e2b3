import { expect, it } from 'vitest';
import { failureOf, hookItems } from './fetch-result';

it.each([
  ['', null],
  [undefined, null],
  [{ code: 403 }, 'forbidden'],
  [{ code: 404 }, 'absent'],
  [{ name: 'NoModelError' }, 'absent'],
  [{ name: 'o', message: 'Model does not exist' }, 'absent'],
  [{ code: 502 }, 'failed'],
  [new TypeError('Failed to fetch'), 'failed'],
])('reads the error %j as %s', (error, failure) => {
  expect(failureOf(error)).toBe(failure);
});

it.each([{}, null, undefined])('finds no named object in %j', (data) => {
  expect(hookItems(data)).toEqual([]);
});
