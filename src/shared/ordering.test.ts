import { expect, it } from 'vitest';
import { compareNames } from './ordering';

it('orders numbers by value, and breaks every tie', () => {
  const ordered = ['master-1', 'worker-02', 'worker-2', 'worker-10'];
  expect([...ordered].reverse().sort(compareNames)).toEqual(ordered);
});
