import { loadAll } from 'js-yaml';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ApiServer } from './parts/api-server';
import { helmEnvironment, type Manifest, PLUGIN, pods, set } from './parts/helm';
import { API_SERVER, describeWith } from './parts/needs';
import {
  addNode,
  CLI_IMAGE,
  createRelease,
  forChart,
  NGINX_IMAGE,
  setRelease,
} from './parts/openshift-release';
import { CHART } from './parts/paths';
import { succeed } from './parts/programs';

const ARCH = 'kubernetes.io/arch';

describeWith([...API_SERVER, 'helm'], 'what the chart looks up', () => {
  const server = new ApiServer();
  const dryRun = (command: string, ...values: string[]) =>
    succeed('helm', [command, PLUGIN, CHART, '--dry-run=server', ...set(...values)], helmEnvironment(server));
  const notes = async (...values: string[]) => (await dryRun('install', ...values)).split('NOTES:')[1];
  /** The server's pod, then a hook's. */
  async function placed(...values: string[]) {
    const [serving, hook] = pods(loadAll(await dryRun('template', ...values)).filter(Boolean));
    return [serving, hook].map(({ spec }: Manifest) => [spec.containers[0].image, spec.nodeSelector]);
  }

  beforeAll(() => server.start(forChart));
  afterAll(() => server.stop());

  it("takes public images where the release's are not found, and says so", async () => {
    expect(await placed()).toEqual([
      ['registry.access.redhat.com/ubi9/nginx-124:latest', undefined],
      ['registry.redhat.io/openshift4/ose-cli-rhel9:v4.19', undefined],
    ]);
    const text = await notes();
    expect(text).toContain("nginx-124:latest (public, since the cluster's own was not found)");
    expect(text).not.toContain('helm upgrade');
  });

  describe('on OpenShift', () => {
    async function join(architecture: string) {
      await addNode(server, architecture);
      onTestFinished(() => server.call('DELETE', `/api/v1/nodes/${architecture}`));
    }

    beforeAll(() => createRelease(server));

    it('says when to run helm upgrade', async () => {
      const text = await notes();
      expect(text).toContain(`server: ${NGINX_IMAGE} (from the cluster's release)`);
      expect(text).toMatch(/after each cluster update.*multi-architecture.* only on amd64 nodes/s);
      expect(text).toContain(`helm upgrade ${PLUGIN} CHART -n default`);
    });

    it('lets a value override one image, whose pod may then run on any architecture', async () => {
      const selector = { role: 'infra' };
      expect(await placed('image.repository=mirror.example/nginx', 'nodeSelector.role=infra')).toEqual([
        ['mirror.example/nginx:latest', selector],
        [CLI_IMAGE, { ...selector, [ARCH]: 'amd64' }],
      ]);
      expect(await placed('hooks.image.tag=v4.20', 'nodeSelector.role=infra')).toEqual([
        [NGINX_IMAGE, { ...selector, [ARCH]: 'amd64' }],
        ['registry.redhat.io/openshift4/ose-cli-rhel9:v4.20', selector],
      ]);
    });

    it.each([
      ['one architecture', {}, ['arm64'], 'amd64'],
      ['an unnamed architecture', { accepted: '' }, [], 'amd64'],
      ['a finished migration', { accepted: 'Multi' }, [], undefined],
      ['a finished migration and a refused update', { accepted: '', desired: 'Multi' }, [], undefined],
      ['an update of a mixed cluster', { accepted: 'Multi', state: 'Partial' }, ['arm64'], undefined],
    ])('keeps the pods where their images run, with %s', async (_, release, moreNodes, architecture) => {
      for (const name of moreNodes) await join(name);
      await setRelease(server, release);
      const selector = architecture && { [ARCH]: architecture };
      expect(await placed()).toEqual([
        [NGINX_IMAGE, selector],
        [CLI_IMAGE, selector],
      ]);
    });

    it('keeps them off a node that joins before a migration has ended', async () => {
      await setRelease(server, { accepted: 'Multi', state: 'Partial' });
      // The API server's times are in whole seconds.
      await sleep(1100);
      await join('arm64');
      expect((await placed())[0]).toEqual([NGINX_IMAGE, { [ARCH]: 'amd64' }]);
    });

    it('refuses a cluster older than 4.19, and takes its first prerelease', async () => {
      await setRelease(server, { version: '4.18.30' });
      await expect(notes()).rejects.toThrow(
        /runs OpenShift 4.18.30.*needs OpenShift 4.19.*preview --cluster/,
      );
      await setRelease(server, { version: '4.19.0-ec.0' });
      expect(await notes()).toContain('is enabled');
    });
  });
});
