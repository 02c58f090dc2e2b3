import { expect, it } from 'vitest';
import { IMAGE, type Manifest, PLUGIN, pods, render, set } from './parts/helm';
import { describeWith } from './parts/needs';
import { CHART } from './parts/paths';
import { run } from './parts/programs';

const ofKind = (manifests: Manifest[], kind: string) =>
  manifests.filter((manifest) => manifest.kind === kind);

describeWith(['helm'], 'the rendered chart', () => {
  it('passes helm lint --strict', async () => {
    expect(await run('helm', ['lint', '--strict', CHART, ...set(IMAGE)])).toMatchObject({ code: 0 });
  });

  it('says that it needs an image', async () => {
    const { code, stderr } = await run('helm', ['template', CHART]);
    expect(code).toBe(1);
    expect(stderr).toContain('image.repository is required. No image of this plugin is published');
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
    ['hooks.image.repository=', 'repository'],
    ['enabled=maybe', 'enabled'],
    ['commonLabels.tier=1', 'tier'],
    ['affinity.nodeAfinity.a=b', 'nodeAfinity'],
    ['podSecurityContext.runAsUsr=1001', 'runAsUsr'],
    // Helm drops the default of a key that is left empty in a values file.
    ['replicas=null', 'replicas'],
    ['hooks=null', 'hooks'],
    ['hooks.enabled=null', 'enabled'],
  ])('refuses %s by name', async (value, name) => {
    const { code, stderr } = await run('helm', ['template', CHART, ...set(IMAGE, value)]);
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
      expect(spec.containers[0].securityContext.readOnlyRootFilesystem).toBe(true);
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
      `image.digest=${digest}`,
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
    expect(kinds.sort()).toEqual([
      'ConfigMap',
      'ConsolePlugin',
      'Deployment',
      'NetworkPolicy',
      'Service',
      'ServiceAccount',
    ]);
  });
});
