import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { PLUGIN_ARCHIVE } from '../../standalone/cli/chart';
import { CHART, CLI, ROOT } from './parts/paths';
import { succeed } from './parts/programs';

const read = (file: string) => readFileSync(path.join(ROOT, file), 'utf8').trim();

const OF_PLUGIN = ['@patternfly/react-core', 'valibot', 'webpack'];

function expectLicenses(text: string, packages: string[]) {
  expect(text).toContain(read('LICENSE'));
  for (const name of packages) {
    const { version, license } = JSON.parse(read(`node_modules/${name}/package.json`));
    expect(text).toContain(`== ${name} ${version} (${license}) ==\n\n`);
  }
  expect(text).toContain(read('node_modules/@patternfly/react-core/LICENSE'));
  expect(text).not.toContain('== vitest ');
}

it("has our licence and those of the bundled packages in the plugin's archive", async () => {
  const archive = path.join(CHART, PLUGIN_ARCHIVE);
  expectLicenses(
    await succeed('tar', ['-xzOf', archive, 'LICENSE.txt', 'THIRD-PARTY-LICENSES.txt']),
    OF_PLUGIN,
  );
});

it("has them at the end of the command's file, with those of the command and its page", () => {
  const [, comment] = readFileSync(CLI, 'utf8').split('\n// LICENSES\n');
  const text = comment.replaceAll(/^\/\/ /gm, '');
  expectLicenses(text, [...OF_PLUGIN, 'commander', 'i18next', '@babel/runtime', 'react-dom']);
  expect(text).toContain(read('node_modules/commander/LICENSE'));
  // The page has two versions of it.
  expect(text.match(/^== react-router \d/gm)).toHaveLength(2);
});
