import { join } from 'node:path';
import { expect, it } from 'vitest';
import { assess } from '../../src/assessment/assess';
import { MACHINE_CONFIG_NAMESPACE } from '../../src/cluster/queries';
import { savedSnapshot } from '../../src/report/saved-snapshot';
import { toReport } from '../../src/report/update-report';
import type { ClusterReader } from '../cluster-reader';
import { english } from '../english';
import { gather } from '../gather';
import { SCENARIOS } from '../simulator/scenarios';
import { simulate } from '../simulator/simulate';
import { GATHER, list, toJson, toYaml } from './testing/sample-cluster';
import { fileOf, folderOf, open } from './testing/saved-files';

async function reportOn(reader: ClusterReader) {
  const now = await reader.now();
  return toReport(assess(await gather(reader, now), now, english));
}

it.each(SCENARIOS)('gives the same report from a snapshot of $id', async ({ spec, showAt }) => {
  const cluster = simulate(spec).readerAt(showAt);
  const now = await cluster.now();
  const saved = savedSnapshot(await gather(cluster, now), now);
  for (const write of [toJson, toYaml]) {
    const { dump, warnings } = await open(fileOf(write(saved)));
    expect(await reportOn(dump)).toEqual(await reportOn(cluster));
    expect(warnings).toEqual([]);
  }
});

// People keep old snapshots in their tickets, so this fixture must never be regenerated.
it('still opens a snapshot of format 1', async () => {
  const { dump, warnings } = await open(join(import.meta.dirname, 'testing/snapshot-v1.json'));
  const report = await reportOn(dump);
  expect(warnings).toEqual([]);
  expect(report).toMatchObject({
    assessedAt: '2026-03-10T21:10:00Z',
    sources: { Alert: 'failed', MachineConfig: 'forbidden', Node: 'ready' },
    verdict: 'stuck',
    to: '4.21.3',
  });
  expect(report.findings[0].resources.map(({ name }) => name)).toEqual(['worker-0', 'ledger-0', 'ledger']);
});

it("names the pod that blocks a drain from a must-gather's log alone", async () => {
  const simulation = simulate({ seed: 7, fault: { name: 'drain-blocked', at: 0 } });
  const minute = Math.ceil(simulation.faultStart! + 25);
  const now = new Date(simulation.timeAt(minute)).toISOString();
  const [, node] = simulation.culprits[0].split('/');
  const kinds = ['ClusterVersion', 'ClusterOperator', 'Node', 'MachineConfigPool'];
  const eviction = 'error when evicting pods/"ledger-0" -n "payments"';
  const name = 'machine-config-controller';
  const { dump } = await open(
    folderOf({
      [`${GATHER}/timestamp`]: now,
      [`${GATHER}/cluster.yaml`]: toYaml(
        list(simulation.objectsAt(minute).filter(({ kind }) => kinds.includes(kind!))),
      ),
      [`${GATHER}/namespaces/${MACHINE_CONFIG_NAMESPACE}/pods/${name}-x/${name}/${name}/logs/current.log`]: [
        `${now} E 1 drain_controller.go:1] ${eviction} (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
        `${now} I 1 drain_controller.go:2] node ${node}: Drain failed. Error message from drain: ${eviction}: global timeout reached: 1m30s`,
      ].join('\n'),
    }),
  );
  const [finding] = (await reportOn(dump)).findings;
  expect(finding.resources).toContainEqual({ kind: 'Pod', namespace: 'payments', name: 'ledger-0' });
});
