// Run by `npm version`, once it has set the version of the package: copies it to the plugin and the chart.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const CHART = 'charts/update-status-plugin/Chart.yaml';

const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as {
  version: string;
  consolePlugin: { version: string };
};
manifest.consolePlugin.version = manifest.version;
writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
writeFileSync(
  CHART,
  readFileSync(CHART, 'utf8').replace(/^(version|appVersion): .*/gm, `$1: ${manifest.version}`),
);

// npm commits its own files and whatever is staged.
if (existsSync('.git')) execFileSync('git', ['add', CHART]);
