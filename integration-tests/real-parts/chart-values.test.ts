import { dump } from 'js-yaml';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { PLUGIN, pods, render, renderChart, set } from './parts/helm';
import { describeWith } from './parts/needs';
import { CHART } from './parts/paths';
import { temporaryFolder } from './parts/temporary-folder';

const renderJson = (values: object) => renderChart(CHART, '--set-json', JSON.stringify(values));

describeWith(['helm'], "the chart's values", () => {
  it('renders as a subchart while its condition holds, whatever the parent names its helpers', async () => {
    const parent = temporaryFolder();
    cpSync(CHART, path.join(parent, 'charts', PLUGIN), { recursive: true });
    const dependencies = [{ name: PLUGIN, version: '>=0.0.0-0', condition: `${PLUGIN}.enabled` }];
    writeFileSync(
      path.join(parent, 'Chart.yaml'),
      dump({ apiVersion: 'v2', name: 'parent', version: '9.0.0', dependencies }),
    );
    mkdirSync(path.join(parent, 'templates'));
    const helpers = ['name', 'labels', 'image'].map((name) => `{{ define "plugin.${name}" }}parent{{ end }}`);
    writeFileSync(path.join(parent, 'templates/_helpers.tpl'), helpers.join(''));

    const enabled = set(`${PLUGIN}.enabled=true`, 'global.domain=example.com');
    expect(await renderChart(parent, ...enabled)).toEqual(await render());
    expect(await renderChart(parent, ...set(`${PLUGIN}.enabled=false`))).toEqual([]);
  });

  it('puts commonLabels on every object and pod, and changes no selector', async () => {
    const manifests = await renderJson({
      commonLabels: { tier: '1', 'app.kubernetes.io/name': 'other', 'app.kubernetes.io/component': 'server' },
      roles: { reader: true, machineConfigReader: true },
      podDisruptionBudget: { enabled: true },
    });
    for (const { metadata } of [...manifests, ...pods(manifests)]) {
      expect(metadata.labels).toMatchObject({ tier: '1', 'app.kubernetes.io/name': PLUGIN });
    }
    const components = pods(manifests).map(({ metadata }) => metadata.labels['app.kubernetes.io/component']);
    expect(components).toEqual(['server', 'hook', 'hook']);
    expect(JSON.stringify(manifests.map(({ spec }) => [spec?.selector, spec?.podSelector]))).not.toContain(
      'tier',
    );
  });

  it('adds podAnnotations and podSecurityContext to the defaults of every pod', async () => {
    const templates = pods(
      await renderJson({ podAnnotations: { scrape: 'true' }, podSecurityContext: { runAsUser: 1000650000 } }),
    );
    expect(templates).toHaveLength(3);
    for (const { metadata, spec } of templates) {
      expect(metadata.annotations).toMatchObject({
        scrape: 'true',
        'openshift.io/required-scc': 'restricted-v2',
      });
      expect(spec.securityContext).toEqual({
        runAsUser: 1000650000,
        runAsNonRoot: true,
        seccompProfile: { type: 'RuntimeDefault' },
      });
    }
  });

  it('gives nodeAffinity to every pod, and podAntiAffinity to the server alone', async () => {
    const nodeSelectorTerms = [{ matchExpressions: [{ key: 'infra', operator: 'Exists' }] }];
    const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
    const podAntiAffinity = { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'zone' }] };
    const affinities = async (affinity: object) =>
      pods(await renderJson({ affinity })).map(({ spec }) => spec.affinity);

    const [byDefault] = await affinities({});
    expect(await affinities({ nodeAffinity })).toEqual([
      { ...byDefault, nodeAffinity },
      { nodeAffinity },
      { nodeAffinity },
    ]);
    expect(await affinities({ podAntiAffinity })).toEqual([{ podAntiAffinity }, undefined, undefined]);
  });
});
