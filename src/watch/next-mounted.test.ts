import { expect, it } from 'vitest';
import { NODES } from '../cluster/queries';
import { nextMounted } from './next-mounted';

const watches = (ids) => ids.split(' ').map((id) => ({ id, query: NODES }));

it('changes one watch at a time, stops before it starts, and then rests', () => {
  const wanted = watches('a#1 b#0 d#0');
  const steps = [];
  for (
    let mounted = watches('a#0 b#0 c#0'), next;
    (next = nextMounted(mounted, wanted)) !== mounted;
    mounted = next
  )
    steps.push(next.map(({ id }) => id).join(' '));
  expect(steps).toEqual(['b#0 c#0', 'b#0', 'b#0 a#1', 'b#0 a#1 d#0']);
});
