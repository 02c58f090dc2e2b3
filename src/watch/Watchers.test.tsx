// @vitest-environment jsdom
import { fireEvent, render, waitFor } from '@testing-library/react';
import * as React from 'react';
import { expect, it, vi } from 'vitest';
import { ALERTS } from '../cluster/queries';
import { Watchers } from './Watchers';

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
  const { rerender } = render(<Watchers watches={[{ id: 'alerts', query: ALERTS }]} onDelivery={vi.fn()} />);
  expect([...polls]).toEqual([30_000]);

  vi.spyOn(document, 'hidden', 'get').mockReturnValue(true);
  fireEvent(document, new Event('visibilitychange'));
  expect([...polls]).toEqual([600_000]);

  rerender(<Watchers watches={[]} onDelivery={vi.fn()} />);
  await waitFor(() => expect([...polls]).toEqual([]));
});
