import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { connect } from '../../standalone/live/connect';
import { FAULTS } from '../../standalone/simulator/faults';
import { simulate } from '../../standalone/simulator/simulate';
import { ApiServer } from './parts/api-server';
import { API_SERVER, describeWith } from './parts/needs';
import { Player } from './parts/player';
import { succeed } from './parts/programs';
import { reportOfReader } from './parts/reports';

const FIX = / (patch|uncordon|approve) | --clear$/;

describeWith([...API_SERVER, 'oc'], 'a suggested fix, run for real,', () => {
  const server = new ApiServer();
  const player = new Player(server);
  beforeAll(() => server.start());
  beforeEach(() => player.clear());
  afterAll(() => server.stop());

  /** Shows the fault once it is stuck, and runs the commands of its finding that change something. */
  async function fix(name: string) {
    const fault = FAULTS.find((candidate) => candidate.name === name)!;
    const cluster = simulate(fault.spec(1, 200));
    const minute = cluster.faultStart! + (fault.grace?.by ?? 20) + 1;
    // The CRDs at hand no longer serve v1alpha1 MachineConfigNodes.
    await player.show(cluster.objectsAt(minute).filter(({ apiVersion }) => !apiVersion.endsWith('v1alpha1')));
    const findings = async () => {
      const report = await reportOfReader(
        await connect({ kubeconfig: server.adminKubeconfig }),
        cluster.timeAt(minute),
      );
      return report.findings.filter(({ severity }) => severity !== 'info');
    };
    const [finding] = await findings();
    const commands = finding.steps.flatMap(({ command = '' }) => (FIX.test(command) ? [command] : []));
    expect(commands).not.toEqual([]);
    for (const command of commands)
      await succeed('sh', ['-c', command], {
        env: { KUBECONFIG: server.adminKubeconfig, HOME: server.folder },
      });
    return { finding, rules: async () => (await findings()).map(({ rule }) => rule) };
  }

  it.each([
    ['cordoned-node-skipped', 'pool-halted'],
    ['quoted-max-unavailable', 'pool-max-unavailable-invalid'],
    ['master-paused', 'control-plane-paused'],
    ['overrides', 'overrides-set'],
    ['certificate-requests', 'node-awaits-certificate'],
    ['retarget-refused', 'release-refused'],
    ['drain-blocked', 'drain-blocked-by-budget'],
  ])('clears the finding about %s', async (name, rule) => {
    const { finding, rules } = await fix(name);
    expect(finding.rule).toBe(rule);
    expect(await rules()).not.toContain(rule);
  });
});
