import { expect, it } from 'vitest';
import { compareNames } from './ordering';

it('orders numbers by value, and breaks every tie', () => {
  const ordered = [
    ...[
      '',
      '4.9.1',
      '4.10.0',
      'ip-10-0-9-200',
      'ip-10-0-10-3',
      'master-1',
      'worker',
      'worker-1',
      'worker-1a',
    ],
    ...['worker-02', 'worker-2', 'worker-009', 'worker-10', 'worker-19', 'worker-100', 'worker-a'],
  ];
  for (const [i, a] of ordered.entries())
    for (const [j, b] of ordered.entries()) expect(compareNames(a, b), `${a} ${b}`).toBe(Math.sign(i - j));
});
