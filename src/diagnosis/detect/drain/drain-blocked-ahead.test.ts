import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { budget, pod, type PodOptions } from '../../../assessment/testing/objects';

const ledger = (...nodes: string[]) => [
  budget('shop/ledger', { needs: nodes.length, of: nodes.length }),
  ...nodes.map((node, index) => pod(`shop/ledger-${index}`, { node })),
];

it('says which node will block and when, and leaves the verdict alone', async () => {
  expect(await judge(atOperator('dns', 5).add(...ledger('worker-2')))).toMatchObject({
    verdict: 'progressing',
    problems: ['drain-blocked-ahead'],
    title: expect.stringMatching(
      /^PodDisruptionBudget ledger will block the drain of worker-2 in about \d+ minutes$/,
    ),
    chain: ['Node/worker-2', 'PodDisruptionBudget/ledger', 'Pod/ledger-0'],
  });
});

it('says nothing of a node that is done or paused', async () => {
  const done = atWorkers(8)
    .done('worker-0', 1)
    .add(...ledger('worker-0'));
  expect(await judge(done)).toMatchObject(CALM);
  const paused = atOperator('dns', 5)
    .poolSpec('worker', { paused: true })
    .add(...ledger('worker-0'));
  expect(await judge(paused)).toMatchObject(CALM);
});

it('does not repeat what holds a drain now', async () => {
  const cluster = atWorkers(9)
    .draining('worker-0', 8)
    .add(...ledger('worker-0', 'worker-2'));
  expect((await judge(cluster)).problems).toEqual(['drain-blocked-by-budget']);
});

it.each([
  [15, 'unschedulable', []],
  [3, 'crash-loop', []],
  [15, 'crash-loop', ['drain-blocked-ahead']],
  [600, 'unschedulable', ['drain-blocked-ahead']],
])(
  'judges a budget spent for %i minutes by a pod in %s',
  async (minutes, state: PodOptions['state'], problems) => {
    const cluster = atWorkers(20)
      .rebooting('worker-0', 5)
      .add(
        budget('shop/web', { needs: 1, of: 2, ready: 1, minutes }),
        pod('shop/web-1', { node: 'worker-2' }),
        pod('shop/web-2', { state, minutes }),
      );
    expect(await judge(cluster)).toMatchObject({ verdict: 'progressing', problems });
  },
);
