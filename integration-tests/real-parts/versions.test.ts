import { load } from 'js-yaml';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { type Manifest, PLUGIN } from './parts/helm';
import { CHART, PLUGIN_BUILD, ROOT } from './parts/paths';

const read = (...parts: string[]): Manifest => load(readFileSync(path.join(...parts), 'utf8'));

it('has one name and one version in the package, the manifest and the chart', () => {
  const { name, version } = read(ROOT, 'package.json');
  // The name that the other suites find on the ConsolePlugin and in the console's list.
  expect(name).toBe(PLUGIN);
  expect(read(PLUGIN_BUILD, 'plugin-manifest.json')).toMatchObject({ name, version });
  expect(read(CHART, 'Chart.yaml')).toMatchObject({ name, version, appVersion: version });
});
