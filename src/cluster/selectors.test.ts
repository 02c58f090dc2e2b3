import { expect, it } from 'vitest';
import { selectedBy, selectorText, selects } from './selectors';

const labels = { app: 'web' };

it('matches nothing without a selector, and everything with an empty one', () => {
  expect([null, undefined, {}].map((selector) => selects(selector, labels))).toEqual([false, false, true]);
});

it.each([
  ['app', 'In', ['web', 'db'], true],
  ['tier', 'In', ['web'], false],
  ['app', 'NotIn', ['web'], false],
  ['tier', 'NotIn', ['web'], true],
  ['app', 'Exists', undefined, true],
  ['constructor', 'Exists', undefined, false],
  ['app', 'DoesNotExist', undefined, false],
  ['app', 'Novel', undefined, false],
])('%s %s %j is %s', (key, operator, values, expected) => {
  const selector = { matchExpressions: [{ key, operator, values }] };
  expect(selects(selector, labels)).toBe(expected);
  expect(selectedBy(selector, [{ metadata: { name: 'pod', labels } }])).toHaveLength(Number(expected));
});

it('needs every term, and tells an empty value from a missing label', () => {
  expect(selects({ matchLabels: { app: 'web', role: '' } }, labels)).toBe(false);
  expect(selects({ matchLabels: { app: 'web', role: '' } }, { ...labels, role: '' })).toBe(true);
});

it("writes the API's own form", () => {
  const matchExpressions = [
    { key: 'c', operator: 'NotIn', values: ['x', 'y'] },
    { key: 'd', operator: 'DoesNotExist' },
  ];
  expect(selectorText({ matchLabels: { b: '2', a: '1' }, matchExpressions })).toBe(
    'a=1,b=2,c notin (x,y),!d',
  );
});
