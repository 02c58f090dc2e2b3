import { expect, it } from 'vitest';
import { firingAlerts } from './alerts';

const alerts = [
  { state: 'firing', labels: { alertname: 'A', node: 'worker-1' } },
  { state: 'pending', labels: { alertname: 'B' } },
  { state: 'firing' },
];

it.each([{ data: { alerts } }, { data: { groups: [{ rules: [{ alerts }, {}] }] } }])(
  'keeps the firing alerts of %j',
  (reply) => {
    expect(firingAlerts(reply)).toMatchObject([{ metadata: { name: 'alertname=A,node=worker-1' } }]);
  },
);

it('finds none in a reply of another shape', () => {
  for (const reply of [null, 'busy', {}]) expect(firingAlerts(reply)).toEqual([]);
});
