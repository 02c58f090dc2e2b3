// @vitest-environment jsdom
import { fireEvent, render, waitFor } from '@testing-library/react';
import * as React from 'react';
import { expect, it, vi } from 'vitest';
import { ALERTS, NODES } from '../cluster/queries';
import { nextMounted, Watchers } from './Watchers';

const polls = vi.hoisted(() => new Set());
vi.mock('@openshift-console/dynamic-plugin-sdk', () => ({
  usePrometheusPoll({ delay }) {
    React.useEffect(() => {
      polls.add(delay);
      return () => void polls.delete(delay);
    }, [delay]);
    return [undefined, false];
  },
}));

it('polls Prometheus only while alerts are wanted, and rarely while hidden', async () => {
  vi.stubGlobal('SERVER_FLAGS', { prometheusBaseURL: '/api/prometheus' });
  const { rerender } = render(<Watchers watches={[{ id: 'alerts', query: ALERTS }]} onResult={vi.fn()} />);
  expect([...polls]).toEqual([30_000]);

  vi.spyOn(document, 'hidden', 'get').mockReturnValue(true);
  fireEvent(document, new Event('visibilitychange'));
  expect([...polls]).toEqual([600_000]);

  rerender(<Watchers watches={[]} onResult={vi.fn()} />);
  await waitFor(() => expect([...polls]).toEqual([]));
});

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
