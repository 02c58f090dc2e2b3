import { expect, it } from 'vitest';
import { english } from '../../../standalone/english';
import { DEFINITIONS, isApiKind } from '../../cluster/kinds';
import { assess } from '../assess';
import { assessScenario, readAt, scenario, type Tamper, withState } from '../testing/simulated';

async function nextUpdateOf(id: string, target?: string, tamper?: Tamper) {
  const { simulation, showAt } = scenario(id);
  const { snapshot, now } = await readAt(simulation, showAt, tamper);
  return assess(snapshot, now, english, { target }).nextUpdate;
}

it('tells cluster-reader which checks it cannot make, and which roles can', async () => {
  const asClusterReader: Tamper = (source, { kind }) =>
    isApiKind(kind) && DEFINITIONS[kind].clusterReader !== 'no' ? source : { state: 'forbidden', items: [] };
  const { state, checks, completionSteps } = await nextUpdateOf('idle', '4.21.3', asClusterReader);
  expect(state).toBe('incomplete');
  expect(checks.filter((check) => check.state === 'unknown').map(({ label }) => label)).toEqual([
    'Alerts',
    'Removed APIs',
  ]);
  expect(completionSteps.map(({ text }) => text).join()).toMatch(
    /cluster-monitoring-view.*update-status-plugin-reader/,
  );
});

it('is still reading, and not blocked, while the pods under a budget are on their way', async () => {
  const loadingPods: Tamper = (source, { kind }) =>
    kind === 'Pod' ? { state: 'loading', items: [] } : source;
  expect(await nextUpdateOf('idle', undefined, loadingPods)).toMatchObject({
    state: 'incomplete',
    isReading: true,
    completionSteps: [],
  });
});

it('leaves paused workers out of the duration, and gives their own', async () => {
  const { state, estimate, durations } = await nextUpdateOf('control-plane-only', '4.22.1');
  expect(state).toBe('ready');
  expect(estimate.likelyMinutes).toBe(estimate.controlPlaneMinutes);
  expect(durations.at(-1)).toEqual(['MachineConfigPool worker', expect.stringContaining('once resumed')]);
});

it('asks for no permission to read virtual machines in a cluster that has none', async () => {
  for (const id of ['idle', 'blocker-ahead']) {
    const { missingSources, nextUpdate } = await assessScenario(
      id,
      withState('VirtualMachineInstance', 'forbidden'),
    );
    expect([missingSources, nextUpdate?.state ?? 'ready']).toEqual([[], 'ready']);
  }
});

it("gives a node's drawer what will block its drain", async () => {
  const { details } = await assessScenario('idle-drains-blocked', undefined, { focus: { node: 'worker-5' } });
  expect(details).toMatchObject({
    ahead: [{ title: 'VirtualMachineInstance billing-db will block the drain of worker-5' }],
  });
});
