import { expect, it } from 'vitest';
import { ago, NOW, pod } from '../assessment/testing/objects';
import { MINUTE } from '../shared/time';
import { podFault } from './pod-fault';

const START = NOW - 60 * MINUTE;

it.each(['crash-loop', 'image-pull', 'unschedulable', 'creating', 'not-ready'] as const)(
  'dates %s',
  (state) => {
    expect(podFault(pod('shop/web-1', { state, minutes: 9 }), NOW, START)).toMatchObject({
      type: state,
      since: NOW - 9 * MINUTE,
    });
  },
);

it('finds no fault in a pod that is ready, finished or leaving', () => {
  const leaving = pod('shop/a', { state: 'crash-loop', metadata: { deletionTimestamp: ago(0) } });
  for (const fine of [pod('shop/a'), pod('shop/a', { state: 'failed' }), leaving])
    expect(podFault(fine, NOW, START)).toBeUndefined();
});

function restarted(minutes: number) {
  const restarting = pod('shop/web-1', {
    state: 'not-ready',
    minutes: 0,
    metadata: { creationTimestamp: ago(30) },
  });
  const lastState = { terminated: { exitCode: 2, finishedAt: ago(minutes) } };
  Object.assign(restarting.status!.containerStatuses![0]!, { restartCount: 12, lastState });
  return podFault(restarting, NOW, START);
}

it('sees a crash loop between two back-offs, and ages it by its restarts', () => {
  expect(restarted(1)).toMatchObject({ type: 'crash-loop', since: NOW - 30 * MINUTE });
});

it('does not take old restarts for a loop', () => {
  expect(restarted(20)?.type).toBe('not-ready');
});

it('looks at init containers', () => {
  const { metadata, status } = pod('shop/web-1', { state: 'image-pull' });
  const initialising = { metadata, status: { initContainerStatuses: status?.containerStatuses } };
  expect(podFault(initialising, NOW, START)?.type).toBe('image-pull');
});
