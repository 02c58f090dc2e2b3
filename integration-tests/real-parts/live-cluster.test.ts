import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { NODES } from '../../src/cluster/queries';
import type { Change } from '../../standalone/cluster-reader';
import { connect } from '../../standalone/live/connect';
import { selfSigned } from '../../standalone/live/testing/self-signed';
import { TIMING } from '../../standalone/live/timing';
import { ApiServer } from './parts/api-server';
import { API_SERVER, describeWith } from './parts/needs';
import { CLI } from './parts/paths';
import { Player } from './parts/player';
import { startPreview } from './parts/preview';
import { eventually, run } from './parts/programs';
import { reportOfReader } from './parts/reports';
import { simulation } from './parts/simulated';

const VERSION = '/apis/config.openshift.io/v1/clusterversions/version';

describeWith(API_SERVER, '--cluster on a real API server', () => {
  const server = new ApiServer();
  const player = new Player(server);
  const cluster = simulation('healthy')();
  const reader = () => connect({ kubeconfig: server.adminKubeconfig });
  const addNode = (name: string) => {
    onTestFinished(() => server.call('DELETE', `/api/v1/nodes/${name}`));
    return server.call('POST', '/api/v1/nodes', { metadata: { name } });
  };

  async function expectRefusal(kubeconfig: string, message: RegExp, ...args: string[]) {
    const { code, stdout, stderr } = await run(process.execPath, [
      CLI,
      'report',
      '--kubeconfig',
      kubeconfig,
      ...args,
    ]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
  }

  beforeAll(async () => {
    await server.start();
    await player.show(cluster.objects);
  });
  afterAll(() => server.stop());

  it('names each reason why it cannot start', async () => {
    const otherAuthority = { 'certificate-authority-data': btoa(selfSigned().cert) };
    await expectRefusal(`${server.folder}/missing`, /No kubeconfig/);
    await expectRefusal(server.adminKubeconfig, /no context "other"/, '--context', 'other');
    await expectRefusal(server.kubeconfigFor('old'), /expired/);
    await expectRefusal(server.kubeconfigFor(''), /not logged in/);
    await expectRefusal(server.kubeconfigFor(server.adminToken, otherAuthority), /not trusted/);

    await player.clear();
    onTestFinished(() => player.show(cluster.objects));
    await expectRefusal(server.adminKubeconfig, /not an OpenShift cluster/);
  });

  it('gives up on a frozen server', async () => {
    server.process!.child.kill('SIGSTOP');
    onTestFinished(() => void server.process!.child.kill('SIGCONT'));
    await expectRefusal(server.adminKubeconfig, /Cannot reach .*no answer in time/);
  });

  it('pages through a long list', async () => {
    const extra = Array.from({ length: 1100 }, (_, index) => ({
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name: `extra-${index}` },
    }));
    const nodes = [...cluster.objects.filter(({ kind }) => kind === 'Node'), ...extra];
    await player.show([...cluster.objects, ...extra]);
    onTestFinished(() => player.show(cluster.objects));
    const { state, items } = await (await reader()).list(NODES);
    expect(state).toBe('ready');
    expect(items.map(({ metadata }) => metadata.name).sort()).toEqual(
      nodes.map(({ metadata }) => metadata.name).sort(),
    );
  });

  it('finishes a report, and keeps a watch, across a restart', async () => {
    // More patience than usual, since a busy machine starts the server slowly.
    const live = await connect({ kubeconfig: server.adminKubeconfig }, { ...TIMING, patience: 180_000 });
    const changes: Change[] = [];
    const states = () => changes.flatMap((change) => (change.type === 'LISTED' ? change.source.state : []));
    const watch = new AbortController();
    onTestFinished(() => watch.abort());
    live.watch(NODES, (change) => changes.push(change), watch.signal);
    await eventually(() => expect(states()).toEqual(['ready']));

    await server.process!.stop();
    const report = reportOfReader(live, cluster.now);
    await eventually(() => expect(states()).toEqual(['ready', 'failed']));
    await expectRefusal(server.adminKubeconfig, /Cannot reach/);
    await server.resume();

    expect(await report).toEqual(await reportOfReader(cluster.reader, cluster.now));
    await eventually(() => expect(states()).toEqual(['ready', 'failed', 'ready']));
    await addNode('after-restart');
    await eventually(() =>
      expect(changes.at(-1)).toMatchObject({
        type: 'ADDED',
        object: { metadata: { name: 'after-restart' } },
      }),
    );
  });

  it('previews changes, never secrets, and comes back after a restart', async () => {
    const api = `${await startPreview(process.execPath, [CLI, 'preview', '--kubeconfig', server.adminKubeconfig])}/api/kubernetes`;
    async function expectToSeeNew(name: string) {
      const socket = new WebSocket(`${api.replace('http', 'ws')}/api/v1/nodes?watch=true`);
      let received = '';
      socket.on('message', (data) => (received += String(data)));
      await eventually(() => expect(received).toContain('ADDED'));
      await addNode(name);
      await eventually(() => expect(received).toContain(name));
      socket.close();
    }
    await expectToSeeNew('before-restart');

    const { name } = cluster.objects.find(({ kind }) => kind === 'MachineConfig')!.metadata;
    const machineConfig = `/apis/machineconfiguration.openshift.io/v1/machineconfigs/${name}`;
    await server.call('PATCH', machineConfig, { spec: { kernelArguments: ['private'] } });
    expect(Object.keys((await (await fetch(api + machineConfig)).json()).spec)).toEqual(['osImageURL']);
    expect((await fetch(`${api}/api/v1/secrets`)).status).toBe(403);

    await server.process!.stop();
    expect((await fetch(api + VERSION)).status).toBe(502);
    await server.resume();
    expect((await fetch(api + VERSION)).status).toBe(200);
    await expectToSeeNew('after-restart');
  });
});
