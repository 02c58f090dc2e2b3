import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { PLUGIN, render } from './parts/helm';
import { describeWith } from './parts/needs';
import { PLUGIN_BUILD } from './parts/paths';
import { Pod } from './parts/pod';

describeWith(['helm', 'nginx'], "the server's pod", () => {
  let pod: Pod;
  const get: Pod['get'] = (...args) => pod.get(...args);
  const scripts = () => readdirSync(PLUGIN_BUILD).filter((file) => file.endsWith('.js'));

  beforeAll(async () => {
    pod = new Pod(await render('i18n.loadType=Preload'));
    await pod.start();
  });
  afterAll(() => pod?.stop());

  it('says that its image has no nginx, and what to set', async () => {
    const without = new Pod(await render());
    onTestFinished(() => without.stop());
    await expect(without.start(['sh', 'cat', 'tar', 'gzip'])).rejects.toThrow(
      /unpack exited with 1: This image has no nginx.*image\.repository/,
    );
  });

  it('unpacks again over its own files', async () => {
    await pod.initialize();
    expect((await get('plugin-manifest.json')).status).toBe(200);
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
    const { data } = (await render()).find(
      ({ kind, metadata }) => kind === 'ConfigMap' && metadata.name === PLUGIN,
    );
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
    writeFileSync(pod.path('plugin-files/plugin-entry.js'), '');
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
    const old = pod.certificate;
    pod.issueCertificate();
    expect((await get('plugin-manifest.json')).status).toBe(200);
    await expect(get('plugin-manifest.json', { ca: old })).rejects.toThrow(/certificate/);
  });

  it('logs requests to standard output', () => {
    expect(readFileSync(pod.path('nginx'), 'utf8')).toContain('GET /plugin-manifest.json');
  });
});
