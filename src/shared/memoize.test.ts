import { expect, it } from 'vitest';
import { memoize } from './memoize';

it('computes again only for another object, or when another argument changes', () => {
  const pair = memoize((node: object, now?: number) => [node, now]);
  const [a, b] = [{}, {}];
  const first = pair(a, 1);
  expect(pair(b, 1)).not.toBe(first);
  expect(pair(a, 1)).toBe(first);
  expect(pair(a, 2)).toEqual([a, 2]);
  expect(pair(a)).toEqual([a, undefined]);
});
