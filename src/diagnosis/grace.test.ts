import { expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers } from '../assessment/testing/clusters';
import { CALM, judge } from '../assessment/testing/judge';
import { ago, budget, NOW, operatorPod, pod } from '../assessment/testing/objects';
import type { TestCluster } from '../assessment/testing/test-cluster';
import { MINUTE } from '../shared/time';
import { GRACE } from './grace';
import { severityAfter } from './grade/severity';

const draining = (minutes: number) => atWorkers(minutes).draining('worker-1', minutes);
const web = pod('shop/web-1', { node: 'worker-1' });

// What the product promises: no warning before the first number of minutes, and stuck by the second.
const PROMISES: [string, number, number, (minutes: number) => TestCluster][] = [
  [
    'an impossible budget',
    0,
    5,
    (minutes) => draining(minutes).add(web, budget('shop/web', { needs: 1, of: 1 })),
  ],
  [
    'a failed node',
    2,
    15,
    (minutes) => atWorkers(minutes).failed('worker-1', 'failed to update OS', minutes),
  ],
  [
    'a crash loop',
    2,
    15,
    (minutes) => atOperator('dns', minutes).add(operatorPod('dns', { state: 'crash-loop', minutes })),
  ],
  [
    'a failed pull',
    2,
    15,
    (minutes) => atOperator('dns', minutes).add(operatorPod('dns', { state: 'image-pull', minutes })),
  ],
  [
    'a drain that waits for a replica',
    5,
    20,
    (minutes) => draining(minutes).add(web, budget('shop/web', { needs: 1, of: 2, ready: 1, minutes })),
  ],
  [
    'a pod past its grace period',
    5,
    20,
    (minutes) =>
      draining(minutes).add(
        pod('shop/web-1', { node: 'worker-1', metadata: { deletionTimestamp: ago(minutes) } }),
      ),
  ],
  [
    'an unavailable operator',
    5,
    20,
    (minutes) => atOperator('dns', minutes).operatorSays('dns', 'Available=False', { minutes }),
  ],
  [
    'a degraded operator',
    10,
    40,
    (minutes) => atOperator('dns', minutes).operatorSays('dns', 'Degraded=True', { minutes }),
  ],
  ['a node that is not back', 20, 45, (minutes) => atMasters(minutes + 3).rebooting('master-1', minutes)],
];

it.each(PROMISES)('%s: no warning before %i minutes, stuck by %i', async (_, calmUntil, stuckBy, after) => {
  if (calmUntil > 0) expect(await judge(after(calmUntil - 0.1))).toMatchObject(CALM);
  for (const minutes of [stuckBy, 600]) {
    const { verdict, problems } = await judge(after(minutes));
    expect({ verdict, count: problems.length }).toEqual({ verdict: 'stuck', count: 1 });
  }
});

it('never calls a fault stuck before it warns', () => {
  expect(Object.values(GRACE).filter(({ warn, stuck }) => stuck < warn)).toEqual([]);
});

it('does not age a fault that is undated, or dated in the future', () => {
  expect(severityAfter(GRACE.drain, undefined, NOW)).toBe('info');
  expect(severityAfter(GRACE.drain, NOW + 60 * MINUTE, NOW)).toBe('info');
  expect(severityAfter(GRACE.hopeless, undefined, NOW)).toBe('danger');
});
