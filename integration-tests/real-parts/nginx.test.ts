import {
  chmodSync,
  closeSync,
  cpSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import type { RequestOptions } from 'node:https';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { selfSigned } from '../../standalone/live/testing/self-signed';
import { PLUGIN, render } from './parts/helm';
import { httpsRequest } from './parts/https-request';
import { describeWith, findProgram } from './parts/needs';
import { PLUGIN_BUILD } from './parts/paths';
import { eventually, freePort, newFolder, start, type Started } from './parts/programs';

// Like OpenShift's: a user with no name, in group 0.
const ARBITRARY_USER = process.getuid?.() === 0 ? { uid: 1000680000, gid: 0 } : {};

describeWith(['helm', 'nginx'], "nginx with the chart's configuration", () => {
  let folder: string;
  let nginx: Started;
  let port: number;
  let trusted: string;

  const inFolder = (name: string) => path.join(folder, name);
  const get = (file: string, options: RequestOptions = {}) =>
    httpsRequest(`https://127.0.0.1:${port}/${file}`, { ca: trusted, agent: false, ...options });
  const scripts = () => readdirSync(PLUGIN_BUILD).filter((file) => file.endsWith('.js'));

  function issueCertificate() {
    const { cert, key } = selfSigned();
    writeFileSync(inFolder('tls.crt'), cert);
    writeFileSync(inFolder('tls.key'), key);
    trusted = cert;
  }

  beforeAll(async () => {
    folder = newFolder();
    port = await freePort();
    chmodSync(folder, 0o777);
    cpSync(PLUGIN_BUILD, inFolder('html'), { recursive: true });
    // The user may be unable to reach the folder that nginx is installed in.
    cpSync(findProgram('nginx')!, inFolder('nginx'), { dereference: true });
    issueCertificate();

    const manifests = await render('i18n.loadType=Preload');
    const { data } = manifests.find(({ kind }) => kind === 'ConfigMap');
    const [container] = manifests.find(({ kind }) => kind === 'Deployment').spec.template.spec.containers;
    // Only the container's mounts and addresses are replaced.
    const mounts = container.volumeMounts.map(({ mountPath }: { mountPath: string }) => mountPath).join('|');
    const relocate = (text: string) => text.replace(new RegExp(mounts, 'g'), folder);
    const configuration = relocate(data['nginx.conf'])
      .replace('/usr/share/nginx/html', inFolder('html'))
      .replace('listen 9443', `listen 127.0.0.1:${port}`)
      .replace('listen [::]:9443 ssl;', '');
    writeFileSync(inFolder('nginx.conf'), configuration);

    // nginx opens /dev/stdout, which cannot be one of Node's socket pairs.
    const log = openSync(inFolder('stdout'), 'w');
    chmodSync(inFolder('stdout'), 0o666);
    nginx = start(inFolder('nginx'), container.command.slice(1).map(relocate), {
      cwd: folder,
      stdio: ['ignore', log, 'pipe'],
      ...ARBITRARY_USER,
    });
    closeSync(log);
    const probe = await eventually(() => get(container.readinessProbe.httpGet.path.slice(1)), nginx);
    expect(probe.status).toBe(200);
  });

  afterAll(async () => {
    await nginx?.stop('SIGTERM');
    rmSync(folder, { recursive: true });
  });

  it.each(['plugin-manifest.json', `locales/en/plugin__${PLUGIN}.json`, `locales/zh/plugin__${PLUGIN}.json`])(
    'never lets %s be cached',
    async (file) => {
      const { status, headers } = await get(file);
      expect(status).toBe(200);
      expect(headers).toMatchObject({
        'content-type': 'application/json',
        'cache-control': 'no-store',
        server: 'nginx',
      });
      expect(headers.etag).toBeUndefined();
      expect((await get(file, { headers: { 'If-Modified-Since': headers['last-modified'] } })).status).toBe(
        200,
      );
    },
  );

  it('serves names to translate with Preload, and plain ones otherwise', async () => {
    expect((await get('plugin-manifest.json')).body.toString()).toContain(
      `%plugin__${PLUGIN}~Update Status%`,
    );
    expect(readFileSync(path.join(PLUGIN_BUILD, 'plugin-manifest.json'), 'utf8')).not.toContain('%plugin__');
    const { data } = (await render()).find(({ kind }) => kind === 'ConfigMap');
    expect(data['nginx.conf']).not.toContain('preload');
  });

  it('serves every script compressed, and for good', async () => {
    expect(scripts().length).toBeGreaterThan(1);
    for (const file of scripts()) {
      const { headers, body } = await get(`${file}?cacheBuster=1`, {
        headers: { 'Accept-Encoding': 'gzip', Via: '1.1 console' },
      });
      expect(headers, file).toMatchObject({
        'content-type': 'text/javascript',
        'cache-control': 'public, max-age=31536000, immutable',
      });
      expect(gunzipSync(body).equals(readFileSync(path.join(PLUGIN_BUILD, file)))).toBe(true);
    }
  });

  it('never lets an entry without a hash be cached', async () => {
    writeFileSync(inFolder('html/plugin-entry.js'), '');
    expect(await get('plugin-entry.js')).toMatchObject({
      status: 200,
      headers: { 'cache-control': 'no-store' },
    });
  });

  it.each(['', 'locales', 'locales/xx/plugin.json', 'gone-0123456789abcdef0123.min.js'])(
    'answers 404 for /%s',
    async (file) => {
      expect(await get(file)).toMatchObject({ status: 404, headers: { 'cache-control': 'no-store' } });
    },
  );

  it('picks up a renewed certificate without a restart', async () => {
    const old = trusted;
    issueCertificate();
    expect((await get('plugin-manifest.json')).status).toBe(200);
    await expect(get('plugin-manifest.json', { ca: old })).rejects.toThrow(/certificate/);
  });

  it('logs requests to standard output', () => {
    expect(readFileSync(inFolder('stdout'), 'utf8')).toContain('GET /plugin-manifest.json');
  });
});
