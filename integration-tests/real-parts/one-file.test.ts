import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { tarOf, zipOf } from '../../standalone/dumps/testing/saved-files';
import { kubeconfigText } from '../../standalone/live/testing/kubeconfig-text';
import { ApiServer } from './parts/api-server';
import { API_SERVER, describeWith } from './parts/needs';
import { CLI } from './parts/paths';
import { Player } from './parts/player';
import { startPreview } from './parts/preview';
import { eventually, run, start, succeed } from './parts/programs';
import { simulation } from './parts/simulated';

describeWith([...API_SERVER, 'oc'], 'the command copied alone, as oc update-status', () => {
  const server = new ApiServer();
  const player = new Player(server);
  const cluster = simulation('drain-blocked')();
  const bin = path.join(server.folder, 'bin');
  const options = (KUBECONFIG = server.adminKubeconfig, more = {}) => ({
    cwd: server.folder,
    env: { PATH: `${bin}${path.delimiter}${process.env.PATH}`, KUBECONFIG, ...more },
  });
  const report = ['update-status', 'report', '--json', '--now', new Date(cluster.now).toISOString()];

  beforeAll(async () => {
    mkdirSync(bin);
    copyFileSync(CLI, path.join(bin, 'oc-update_status'));
    await server.start();
    await player.show(cluster.objects);
  });
  afterAll(() => server.stop());

  it('reads archives', async () => {
    const files = { 'dump.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: cluster.objects }) };
    writeFileSync(path.join(server.folder, 'dump.tar'), await tarOf(files));
    writeFileSync(path.join(server.folder, 'dump.zip'), await zipOf(files));
    for (const archive of ['dump.tar', 'dump.zip'])
      expect(JSON.parse(await succeed('oc', [...report, archive], options())).verdict).toBe('stuck');
  });

  it('serves the page, the plugin and the cluster', async () => {
    const origin = await startPreview('oc', ['update-status', 'preview', '--cluster'], options());
    const plugin = '/api/plugins/update-status-plugin/plugin-manifest.json';
    for (const file of ['/', '/static/host.js', plugin, '/api/kubernetes/api/v1/nodes'])
      expect((await fetch(origin + file)).status, file).toBe(200);
    const log = await fetch(`${origin}/api/kubernetes/api/v1/namespaces/default/pods/gone/log`);
    expect(await log.json()).toMatchObject({ code: 404, message: 'pods "gone" not found' });
  });

  it('agrees with oc on a token file, SSL_CERT_FILE, a credential plugin and impersonation', async () => {
    const trust = { SSL_CERT_FILE: server.file('ca.crt', server.certificate.cert) };
    const tokenFile = server.file('token', `${server.adminToken}\n`);
    const script = `const { apiVersion, kind } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
      console.log(JSON.stringify({ apiVersion, kind, status: { token: '${server.adminToken}' } }))`;
    const apiVersion = 'client.authentication.k8s.io/v1';
    const exec = { apiVersion, interactiveMode: 'Never', command: process.execPath, args: ['-e', script] };
    for (const [user, isAllowed] of [
      [{ exec }, true],
      [{ tokenFile, as: 'somebody' }, false],
      [{ tokenFile, as: 'somebody', 'as-groups': ['other', 'system:masters'] }, true],
    ] as const) {
      const as = options(server.file('config', kubeconfigText({ server: server.address }, user)), trust);
      expect((await run('oc', ['get', 'clusterversion', 'version'], as)).code).toBe(isAllowed ? 0 : 1);
      expect(await run('oc', [...report, '--cluster'], as)).toMatchObject(
        isAllowed ? { code: 0 } : { code: 2, stderr: expect.stringContaining('may not read ClusterVersion') },
      );
    }
  });

  it('waits until the time is up, or until the update ends', async () => {
    expect(await run('oc', ['update-status', 'wait', '--timeout', '1s'], options())).toMatchObject({
      code: 3,
    });

    const waiting = start('oc', ['update-status', 'wait'], options());
    await eventually(() => expect(waiting.output.stdout).toContain('The update to'), waiting);
    const healthy = simulation('healthy');
    await player.show(healthy(healthy.minutes).objects);
    expect(await waiting.ended).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Done: .*\n$/),
      stderr: '',
    });
  });
});
