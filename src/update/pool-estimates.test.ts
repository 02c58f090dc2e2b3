import { expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers, names } from '../assessment/testing/clusters';
import { NOW } from '../assessment/testing/objects';
import { usualOperatorMinutes, usualPhaseMinutes } from './estimate';
import { minutesUntilTurn, poolEstimates } from './pool-estimates';

it("keeps one pool's time while another cannot move", async () => {
  const cluster = atMasters(20).annotate('worker-0', { currentConfig: 'rendered-worker-old' });
  const { update } = await cluster.draining('worker-0', 1).cordoned('master-0', 20).diagnose();
  expect([...poolEstimates(update, NOW).keys()]).toEqual(['worker']);
});

it('gives each waiting node its turn, and none to a cordoned node', async () => {
  const cluster = atWorkers(2, { workers: 5 }).poolSpec('worker', { maxUnavailable: 2 });
  const { update } = await cluster.draining('worker-0', 1).cordoned('worker-2').diagnose();
  const { pace } = poolEstimates(update, NOW).get('worker')!;
  const turns = [...minutesUntilTurn(update, NOW)].map(([name, minutes]) => [name, minutes / pace.minutes]);
  expect(turns).toEqual([
    ['worker-1', expect.closeTo(0.85)],
    ['worker-3', expect.closeTo(1.85)],
    ['worker-4', expect.closeTo(2.85)],
  ]);
});

it("has a usual time for an operator, and for a node's phase while it is in flight", async () => {
  const { update } = await atOperator('etcd', 2).rebooting('worker-0', 1).diagnose();
  const usual = (name: string) =>
    usualOperatorMinutes(
      update.operators.find((operator) => operator.name === name)!,
      update,
    );
  expect([usual('etcd'), usual('machine-config')]).toEqual([14, 26]);
  expect(update.nodes.slice(3, 5).map((node) => usualPhaseMinutes(node, update))).toEqual([2, undefined]);
});

it('counts as saved only what brings the end of the update nearer', async () => {
  const cluster = atWorkers(2, { workers: 12 }).addPool('edge');
  const savings = async (edgeNodes: number) => {
    for (const name of names('edge', edgeNodes)) cluster.addNode(name);
    cluster.poolSpec('edge', { configuration: { name: 'rendered-worker-new' } });
    const estimates = poolEstimates((await cluster.diagnose()).update, NOW);
    return ['worker', 'edge'].map((name) => estimates.get(name)?.speedUp !== undefined);
  };
  expect(await savings(0)).toEqual([true, false]);
  expect(await savings(30)).toEqual([false, true]);
});
