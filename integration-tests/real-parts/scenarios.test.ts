import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { API_RESOURCES } from '../../src/cluster/kinds';
import { connect } from '../../standalone/live/connect';
import { SCENARIOS } from '../../standalone/simulator/scenarios';
import { ApiServer } from './parts/api-server';
import { API_SERVER, describeWith } from './parts/needs';
import { Player } from './parts/player';
import { run } from './parts/programs';
import { reportOfCluster, reportOfReader } from './parts/reports';
import { simulation } from './parts/simulated';

const STEPS = 8;

/** Every fifth scenario by default. FULL_SWEEP=1 runs them all. */
const STANDALONE = SCENARIOS.filter(({ id }) => !id.startsWith('hosted')).filter(
  (_, index) => process.env.FULL_SWEEP || index % 5 === 0,
);
const HOSTED = SCENARIOS.filter(({ id }) => id.startsWith('hosted'));

async function expectSameReport(id: string, server: ApiServer, player: Player) {
  const { objects, now, reader } = simulation(id)();
  await player.show(objects);
  const live = await connect({ kubeconfig: server.adminKubeconfig });
  expect(await reportOfReader(live, now)).toEqual(await reportOfReader(reader, now));
}

describeWith([...API_SERVER, 'oc'], 'the simulator on a real API server', () => {
  const server = new ApiServer();
  const player = new Player(server);
  beforeAll(() => server.start());
  beforeEach(() => player.clear());
  afterAll(() => server.stop());

  async function upgradeStatus() {
    const env = { KUBECONFIG: server.adminKubeconfig, HOME: server.folder };
    const { code, stdout, stderr } = await run('oc', ['adm', 'upgrade', 'status'], { env });
    expect(code, stderr).toBe(0);
    return stdout;
  }

  it('serves every kind that the plugin reads', async () => {
    for (const [kind, { group, version, plural }] of Object.entries(API_RESOURCES)) {
      const list = await server.call('GET', `${group ? `/apis/${group}` : '/api'}/${version}/${plural}`);
      expect(list.items, kind).toBeInstanceOf(Array);
    }
  });

  it('plays a whole update, which report --cluster and oc adm upgrade status both follow', async () => {
    const update = simulation('healthy');
    const stages = new Set<string>();
    for (let step = 0; step <= STEPS; step++) {
      const { objects, now, reader } = update((update.minutes * step) / STEPS);
      await player.show(objects);
      const report = await reportOfCluster(server.adminKubeconfig, now);
      expect(report).toEqual(await reportOfReader(reader, now));
      expect(await upgradeStatus()).toContain(
        report.verdict === 'idle' ? 'not updating' : '= Control Plane =',
      );
      stages.add(report.stage);
    }
    expect([...stages]).toEqual(expect.arrayContaining(['none', 'operators', 'control-plane-nodes']));
  });

  it.each(STANDALONE)('$id is valid, and reads back as the same report', ({ id }) =>
    expectSameReport(id, server, player),
  );

  it('hosted clusters, which have no machine config API, are valid and read back as the same reports', async () => {
    const hosted = new ApiServer();
    onTestFinished(() => hosted.stop());
    await hosted.start((file) => !file.startsWith('machine'));
    const hostedPlayer = new Player(hosted);
    for (const { id } of HOSTED) {
      await hostedPlayer.clear();
      await expectSameReport(id, hosted, hostedPlayer);
    }
  });
});
