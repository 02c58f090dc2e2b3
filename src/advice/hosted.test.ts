import { describe, expect, it } from 'vitest';
import { FAULTS } from '../../standalone/simulator/faults';
import { simulate } from '../../standalone/simulator/simulate';
import type { Diagnosis } from '../assessment/diagnose';
import { atOperator, atWorkers, idle } from '../assessment/testing/clusters';
import { hosted } from '../assessment/testing/hosted-clusters';
import { diagnoseAt, withState } from '../assessment/testing/simulated';
import type { Finding } from './explain';

const IN_GUEST =
  /^(console-operator|insights-operator|cluster-(monitoring|samples)-operator|service-ca-operator|kube-storage-version-migrator-operator)$/;
const NOT_IN_GUEST =
  /machine-?config|\bmcp\b|machine-api|openshift-(cluster-version|etcd)\b|adm upgrade|(patch|edit) clusterversion/i;

const withAllBeneath = (finding: Finding): Finding[] => [
  finding,
  ...[...finding.symptoms, ...(finding.parts ?? [])].flatMap(withAllBeneath),
];

function expectValid({ findings, preflight }: Diagnosis) {
  const all = [...findings, ...(preflight?.findings ?? [])].flatMap(withAllBeneath);
  expect(all.length).toBeGreaterThan(0);
  const isInvalid = (command: string) => {
    const operator = /deployment\/(\S+-operator|machine-approver)/.exec(command)?.[1];
    return (
      NOT_IN_GUEST.test(command.replace(/-upgrade logs pod\/machine-config-daemon.*/, '')) ||
      (operator && !IN_GUEST.test(operator))
    );
  };
  expect(all.flatMap(({ steps }) => steps.flatMap(({ command }) => command ?? [])).filter(isInvalid)).toEqual(
    [],
  );
  expect(
    all.flatMap(({ resources }) => resources).filter(({ kind }) => kind === 'MachineConfigPool'),
  ).toEqual([]);
}

const failed = (reason: string) => atWorkers(60).applying('worker-0', 50).failed('worker-0', reason, 40);

describe('no finding on a hosted cluster names what exists only on a standalone one', () => {
  it.each(
    Object.entries({
      'a slow drain': () => atWorkers(60).draining('worker-0', 55),
      'a slow drain with no pods in sight': () =>
        atWorkers(60).draining('worker-0', 20).without('Pod').without('Event'),
      'a stalled node': () => atWorkers(60).applying('worker-0', 55),
      'a node that is not back': () => atWorkers(60).rebooting('worker-0', 50),
      'a stalled NodePool with a cordoned node': () =>
        atWorkers(90).done('worker-0', 80).cordoned('worker-1', 70),
      'a failed OS update': () => failed('failed to update OS to example.com/os:1'),
      'a failed uncordon': () => failed('failed to uncordon node: worker-0 after 10 minutes'),
      'a config that cannot be applied': () => failed("can't reconcile config a with b"),
      'a slow operator of the control plane': () => atOperator('kube-apiserver', 50),
      'a degraded network operator': () =>
        atOperator('network', 50).operatorSays('network', 'Degraded=True', { minutes: 45 }),
      'a failing update': () =>
        atOperator('dns', 50).versionSays('Failing=True', {
          minutes: 40,
          message: 'Could not update role "a/b" (1 of 2)',
          reason: 'UpdatePayloadFailed',
        }),
      'a request made in the guest': () =>
        idle().request('4.21.0').versionSays('Invalid=True', { minutes: 30 }),
      'a cluster that is not ready': () =>
        idle()
          .versionSays('Failing=True', { minutes: 60 })
          .operatorSays('dns', 'Degraded=True', { minutes: 60 }),
    }),
  )('%s', async (_name, cluster) => expectValid(await hosted(cluster()).diagnose()));

  it.each(FAULTS.filter(({ within }) => within === 'operator').map(({ name }) => name))(
    'simulated: %s',
    async (name) => {
      const simulation = simulate({ seed: 1, topology: 'hosted', fault: { name, on: 'monitoring' } });
      expectValid(await diagnoseAt(simulation, simulation.faultStart! + 50));
    },
  );
});

it.each(['InPlace', 'Replace'] as const)(
  'finds the PodDisruptionBudget that blocks a NodePool of type %s',
  async (upgradeType) => {
    const simulation = simulate({
      seed: 3,
      topology: 'hosted',
      kind: 'idle',
      nodePool: { upgradeType, nodes: 3, blockedAt: 1 },
    });
    for (const minutes of [5, 120]) {
      const diagnosis = await diagnoseAt(simulation, simulation.faultStart! + minutes);
      expect(diagnosis).toMatchObject({ verdict: 'stuck', findings: [{ rule: 'drain-blocked-by-budget' }] });
      expect(diagnosis.findings[0]!.resources.map(({ kind, name }) => `${kind}/${name}`)).toEqual(
        expect.arrayContaining(simulation.culprits),
      );
      expectValid(diagnosis);
    }
    expect((await diagnoseAt(simulation, 60, withState('Node', 'forbidden'))).verdict).toBe('unknown');
  },
);

it("reads the daemon's log in the NodePool's own namespace", async () => {
  const { findings } = await hosted(failed('no')).diagnose();
  expect(findings[0]!.steps[0]!.command).toBe(
    'oc -n apps-upgrade logs pod/machine-config-daemon-worker-0 --tail=100',
  );
});
