import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { SCENARIOS } from '../../standalone/simulator/scenarios';
import { API_RESOURCES } from '../cluster/kinds';
import { snapshotOf } from '../cluster/snapshot';
import { finished } from './testing/clusters';
import { markdownReport } from '../report/markdown-report';
import { textReport } from '../report/text-report';
import { toReport } from '../report/update-report';
import { assess } from './assess';
import { assessScenario, type Tamper, withState } from './testing/simulated';

const IDS = SCENARIOS.map(({ id }) => id);

const shuffled =
  (seed: number): Tamper =>
  ({ state, items }) => ({
    state,
    items: fc.sample(fc.shuffledSubarray([...items], { minLength: items.length }), { seed, numRuns: 1 })[0]!,
  });

/** Drops fields at random, as an object that is legal and bare would lack them. */
function thinned(seed: number): Tamper {
  const dice = fc.sample(fc.nat(11), { seed, numRuns: 997 });
  let thrown = 0;
  const REQUIRED = new Set([
    'metadata',
    'name',
    'version',
    'type',
    'kind',
    'key',
    'resource',
    'operator',
    'labels',
    'annotations',
  ]);
  const thin = (value: unknown): unknown => {
    if (Array.isArray(value)) return dice[thrown++ % dice.length] === 0 ? [] : value.map(thin);
    if (typeof value !== 'object' || value === null) return value;
    const kept = Object.entries(value).filter(
      ([key]) => REQUIRED.has(key) || dice[thrown++ % dice.length] !== 0,
    );
    return Object.fromEntries(kept.map(([key, child]) => [key, thin(child)]));
  };
  return ({ state, items }) => ({ state, items: items.map(thin) as typeof items });
}

describe.each(IDS)('scenario %s', (id) => {
  it('gives the same report for any order of objects', async () => {
    const report = toReport(await assessScenario(id));
    for (const seed of [1, 2]) expect(toReport(await assessScenario(id, shuffled(seed)))).toEqual(report);
  });

  it('still gives a report when objects lack fields', async () => {
    for (const seed of [1, 2, 3, 4]) {
      const assessment = await assessScenario(id, thinned(seed));
      expect(toReport(assessment).percent ?? 0).toSatisfy(Number.isInteger);
      expect(textReport(assessment, english) + markdownReport(assessment, english)).not.toMatch(
        /\bNaN\b|\{\{/,
      );
    }
  });

  it('never suggests force or a rollback', async () => {
    expect(textReport(await assessScenario(id), english)).not.toMatch(/--force\b|upgrade rollback/);
  });
});

describe('a source that cannot be read', () => {
  const NEEDED_WHILE_NODES_ROLL = ['ClusterVersion', 'ClusterOperator', 'Node', 'MachineConfigPool'];
  const cases = Object.keys(API_RESOURCES).flatMap((kind) =>
    (['forbidden', 'absent', 'failed'] as const).map((state) => ({ kind, state })),
  );

  it.each(cases)(
    '$kind $state leaves the verdict alone, unless it needs that source',
    async ({ kind, state }) => {
      const { verdict, percent } = await assessScenario('healthy', withState(kind, state));
      if (NEEDED_WHILE_NODES_ROLL.includes(kind)) expect([verdict, percent]).toEqual(['unknown', undefined]);
      else expect([verdict, percent]).toEqual(['progressing', (await assessScenario('healthy')).percent]);
    },
  );

  it('is named with its permission and what it would add', async () => {
    const assessment = await assessScenario('healthy', withState('MachineConfig', 'forbidden'));
    expect(toReport(assessment).sources.MachineConfig).toBe('forbidden');
    expect(assessment.missingSources.map(({ text }) => text)).toEqual([
      "You need permission to get, list and watch machineconfigs.machineconfiguration.openshift.io, which the role update-status-plugin-machine-config-reader gives. This is needed to show each node's OpenShift version, and to find a pinned OS image.",
    ]);
  });

  it('does not hide a fault that is proven without it', async () => {
    expect((await assessScenario('crash-loop', withState('Node', 'forbidden'))).verdict).toBe('stuck');
  });

  it('counts a node list as partial when the pools know of more nodes', async () => {
    const whole = await assessScenario('large');
    const firstPage = await assessScenario('large', (source, { kind }) =>
      kind === 'Node' ? { ...source, items: source.items.slice(0, 100) } : source,
    );
    expect(toReport(firstPage)).toMatchObject({
      verdict: 'unknown',
      percent: null,
      sources: { Node: 'partial' },
    });
    expect(toReport(firstPage).pools.map(({ total }) => total)).toEqual(
      toReport(whole).pools.map(({ total }) => total),
    );
  });

  it('is unknown, never idle, before anything has arrived', () => {
    expect(assess(snapshotOf([]), 0, english)).toMatchObject({
      loading: true,
      verdict: 'unknown',
      findings: [],
    });
  });
});

it('still names a node that the finished update left on the old version', async () => {
  const cluster = finished(9).addPool('infra').addPool('gpu').addNode('worker-9', 'infra', 'gpu');
  expect(await cluster.diagnose()).toMatchObject({
    verdict: 'idle',
    findings: [{ rule: 'node-in-two-pools' }],
  });
  expect((await cluster.done('worker-9', 1).diagnose()).findings).toEqual([]);
});

describe('the verdict', () => {
  it.each([
    ['idle', 'idle'],
    ['idle-not-ready', 'idle'],
    ['healthy', 'progressing'],
    ['paused-pool', 'paused'],
    ['silent-operator', 'slow'],
    ['refused-release', 'stuck'],
  ])(
    'of scenario %s is %s, with an estimate only while progressing and preflight only at rest',
    async (id, verdict) => {
      const report = toReport(await assessScenario(id));
      expect(report.verdict).toBe(verdict);
      expect(report.estimate !== null).toBe(verdict === 'progressing');
      expect(report.nextUpdate !== null).toBe(verdict === 'idle' || verdict === 'paused');
    },
  );
});
