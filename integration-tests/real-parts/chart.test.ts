import { load } from 'js-yaml';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { PLUGIN_ARCHIVE } from '../../standalone/cli/chart';
import { type Manifest, PLUGIN, pods, render, renderChart, set } from './parts/helm';
import { describeWith } from './parts/needs';
import { CHART, ROOT } from './parts/paths';
import { run } from './parts/programs';
import { temporaryFolder } from './parts/temporary-folder';

const ofKind = (manifests: Manifest[], kind: string) =>
  manifests.filter((manifest) => manifest.kind === kind);

/** All that Argo CD tells Helm of a cluster. */
const asArgoCd = (kubernetes: string) => [
  '--api-versions',
  'config.openshift.io/v1',
  '--kube-version',
  kubernetes,
];

describeWith(['helm'], 'the rendered chart', () => {
  it('passes helm lint --strict', async () => {
    expect(await run('helm', ['lint', '--strict', CHART])).toMatchObject({ code: 0 });
  });

  it.each([
    ['missing', (archive: string) => rmSync(archive)],
    ["only Git LFS's pointer", (archive: string) => writeFileSync(archive, 'version https://git-lfs')],
  ])("says how to get the plugin's files when their archive is %s", async (_, spoil) => {
    const chart = temporaryFolder();
    cpSync(CHART, chart, { recursive: true });
    spoil(path.join(chart, PLUGIN_ARCHIVE));
    await expect(renderChart(chart)).rejects.toThrow(/lacks the plugin's built files.*npm ci.*chart DIR/);
  });

  it('refuses a cluster older than 4.19 under Argo CD too', async () => {
    await expect(renderChart(CHART, ...asArgoCd('1.31.9'))).rejects.toThrow('older than 4.19');
  });

  it("renders the install page's Argo CD Application, connected and disconnected", async () => {
    const [, section] = readFileSync(`${ROOT}/docs/install.md`, 'utf8').split('\n## Argo CD\n');
    const digest = `sha256:${'a'.repeat(64)}`;
    const [connected, disconnected]: Manifest[] = Array.from(
      section.matchAll(/```yaml\n(.*?)```/gs),
      ([, text]) => load(text.replaceAll(/sha256:[A-Z_]+/g, digest)),
    );
    const imagesOf = async ({ spec }: Manifest) => {
      const values = JSON.stringify(spec.source.helm?.valuesObject ?? {});
      const manifests = await renderChart(CHART, ...asArgoCd('1.32.0'), '--set-json', values);
      return pods(manifests).map((pod) => pod.spec.containers[0].image);
    };
    expect(connected.spec.destination.namespace).toBe(PLUGIN);
    expect(await imagesOf(connected)).toEqual(
      Array(3).fill(expect.stringMatching(/^registry\.(access\.)?redhat/)),
    );
    expect(await imagesOf(disconnected)).toEqual(Array(3).fill(expect.stringContaining(`@${digest}`)));
  });

  it('gives each hook an account for its own events alone, as Argo CD needs', async () => {
    const manifests = await render();
    const events = ({ metadata }: Manifest) => [metadata.name, metadata.annotations['helm.sh/hook']];
    const ofJobs = ofKind(manifests, 'Job').map(events);
    expect(ofJobs).toContainEqual([`${PLUGIN}-disable`, 'pre-delete']);
    expect(ofKind(manifests, 'ClusterRoleBinding').map(events)).toEqual(ofJobs);
  });

  it.each([
    ['replicaCount=3', 'replicaCount'],
    ['hooks.enable=false', 'enable'],
    ['replicas=two', 'replicas'],
    ['image.digest=abc', 'digest'],
    ['image.repository=quay.io/a/b:1', 'repository'],
    ['i18n.loadType=lazy', 'loadType'],
    ['resources.request.cpu=1', 'request'],
    ['resources.requests.memroy=1Gi', 'memroy'],
    ['resources.limits.cpu=1.2.3', 'cpu'],
    ['image.repository=quay.io/a/', 'repository'],
    ['hooks.image.digest=abc', 'digest'],
    ['enabled=maybe', 'enabled'],
    ['commonLabels.tier=1', 'tier'],
    ['affinity.nodeAfinity.a=b', 'nodeAfinity'],
    ['podSecurityContext.runAsUsr=1001', 'runAsUsr'],
    // Helm drops the default of a key that is left empty in a values file.
    ['replicas=null', 'replicas'],
    ['hooks=null', 'hooks'],
    ['hooks.enabled=null', 'enabled'],
  ])('refuses %s by name', async (value, name) => {
    const { code, stderr } = await run('helm', ['template', CHART, ...set(value)]);
    expect(code).toBe(1);
    expect(stderr).toContain('schema');
    expect(stderr).toContain(name);
  });

  it('cannot block a drain by default', async () => {
    const manifests = await render();
    expect(ofKind(manifests, 'PodDisruptionBudget')).toEqual([]);
    const { affinity } = ofKind(manifests, 'Deployment')[0].spec.template.spec;
    expect(Object.keys(affinity.podAntiAffinity)).toEqual([
      'preferredDuringSchedulingIgnoredDuringExecution',
    ]);
  });

  it('leaves the user and group to the SCC, and gives the server no token', async () => {
    const manifests = await render();
    expect(JSON.stringify(manifests)).not.toMatch(/runAsUser|runAsGroup|fsGroup|subPath/);
    for (const { metadata, spec } of pods(manifests)) {
      expect(metadata.annotations['openshift.io/required-scc']).toBe('restricted-v2');
      for (const { securityContext } of [...(spec.initContainers ?? []), ...spec.containers])
        expect(securityContext.readOnlyRootFilesystem).toBe(true);
    }
    expect(ofKind(manifests, 'Deployment')[0].spec.template.spec).toMatchObject({
      serviceAccountName: PLUGIN,
      automountServiceAccountToken: false,
    });
  });

  it("selects the server's pods and never a hook's", async () => {
    const manifests = await render('podDisruptionBudget.enabled=true');
    const selectors = [
      ofKind(manifests, 'Service')[0].spec.selector,
      ofKind(manifests, 'NetworkPolicy')[0].spec.podSelector.matchLabels,
      ofKind(manifests, 'PodDisruptionBudget')[0].spec.selector.matchLabels,
    ];
    for (const selector of selectors) {
      const selected = pods(manifests).filter(({ metadata }) =>
        Object.entries(selector).every(([key, value]) => metadata.labels[key] === value),
      );
      expect(selected.map(({ spec }) => spec.containers[0].name)).toEqual(['nginx']);
    }
  });

  it('takes mirrored images by digest, with pull secrets', async () => {
    const digest = `sha256:${'a'.repeat(64)}`;
    const manifests = await render(
      `image.repository=registry.example/plugin,image.digest=${digest}`,
      `hooks.image.repository=mirror.example:5000/cli,hooks.image.digest=${digest}`,
      'imagePullSecrets[0].name=mirror',
    );
    expect(pods(manifests).map(({ spec }) => [spec.containers[0].image, spec.imagePullSecrets])).toEqual([
      [`registry.example/plugin@${digest}`, [{ name: 'mirror' }]],
      [`mirror.example:5000/cli@${digest}`, [{ name: 'mirror' }]],
      [`mirror.example:5000/cli@${digest}`, [{ name: 'mirror' }]],
    ]);
  });

  it.each([
    ['', `${PLUGIN}-cert`, { 'service.beta.openshift.io/serving-cert-secret-name': `${PLUGIN}-cert` }],
    ['own', 'own', undefined],
  ])('mounts the certificate for certificate.secretName=%s', async (value, secretName, annotations) => {
    const manifests = await render(`certificate.secretName=${value}`);
    expect(ofKind(manifests, 'Service')[0].metadata.annotations).toEqual(annotations);
    expect(pods(manifests)[0].spec.volumes).toContainEqual({ name: 'serving-cert', secret: { secretName } });
  });

  it('has no Job and no role without hooks', async () => {
    const kinds = (await render('hooks.enabled=false')).map(({ kind }) => kind);
    expect([...new Set(kinds)].sort()).toEqual([
      'ConfigMap',
      'ConsolePlugin',
      'Deployment',
      'NetworkPolicy',
      'Service',
      'ServiceAccount',
    ]);
  });
});
