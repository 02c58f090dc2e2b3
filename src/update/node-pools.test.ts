import { describe, expect, it } from 'vitest';
import { simulate } from '../../standalone/simulator/simulate';
import { diagnoseAt, type Tamper } from '../assessment/testing/simulated';
import type { Node } from '../cluster/objects';

const rolling = (upgradeType: 'InPlace' | 'Replace') =>
  simulate({ seed: 3, topology: 'hosted', kind: 'idle', nodePool: { upgradeType, nodes: 3 } });

const editing =
  (change: (node: Node) => void): Tamper =>
  (source, { kind }) => {
    if (kind !== 'Node') return source;
    const items = structuredClone(source.items) as Node[];
    items.forEach(change);
    return { ...source, items };
  };

describe.each([
  ['InPlace', ['waiting', 'draining', 'applying', 'rebooting', 'finishing', 'done']],
  ['Replace', ['waiting', 'draining', 'finishing']],
] as const)('a NodePool of type %s', (upgradeType, phases) => {
  const simulation = rolling(upgradeType);
  const finished = simulation.milestones.finished!;

  it('is followed to its end with no alarm, and never runs backwards', async () => {
    const seen = new Set<string>();
    let best = 0;
    // Nothing dates a replacement before its first new node joins.
    for (let minute = upgradeType === 'Replace' ? 5 : 0.6; minute < finished; minute += 0.3) {
      const { update, verdict, percent, estimate, findings, lastMove } = await diagnoseAt(simulation, minute);
      expect([update.stage, verdict, update.pools.map(({ name, nodePool }) => [name, nodePool])]).toEqual([
        'worker-nodes',
        'progressing',
        [['apps', upgradeType]],
      ]);
      expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
      expect(percent).toBeGreaterThanOrEqual(best);
      expect(Math.abs(estimate!.likelyMinutes - (finished - minute))).toBeLessThan(8);
      best = percent!;
      if (lastMove.what === 'node-finished')
        expect(update.nodes.find(({ name }) => name === lastMove.name).config.ready).toBe(true);
      seen.add(update.nodes.find(({ name }) => name === 'apps-1')?.phase ?? 'waiting');
      expect(update.nodes.find(({ name }) => name === 'worker-0')).toMatchObject({
        phase: 'unmanaged',
        pool: 'workers',
      });
    }
    expect([...seen]).toEqual(phases);
  });

  it('is no rollout while it merely lags, or once it has ended', async () => {
    for (const minute of [0, finished + 1])
      expect((await diagnoseAt(simulation, minute)).verdict).toBe('idle');
  });
});

it('tells old nodes by their MachineSet where they have no taint', async () => {
  const untainted = editing(({ spec }) => spec?.taints?.splice(0));
  const { update } = await diagnoseAt(rolling('Replace'), 8, untainted);
  expect(update.pools).toMatchObject([{ nodePool: 'Replace', done: 1, total: 3 }]);
});

it('follows a first update in place, before which nodes have no config', async () => {
  const bare = editing(({ metadata }) => {
    if (metadata.name === 'apps-2') metadata.annotations = {};
  });
  const phaseAt = async (minute: number) =>
    (await diagnoseAt(rolling('InPlace'), minute, bare)).update.nodes.find(({ name }) => name === 'apps-2')!
      .phase;
  expect([await phaseAt(0), await phaseAt(2), await phaseAt(8), await phaseAt(50)]).toEqual([
    'unmanaged',
    'waiting',
    'waiting',
    'unmanaged',
  ]);
});
