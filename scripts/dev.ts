// npm run dev: rebuilds on change, serves the preview, and serves the plugin's files for a real console.
import { watch } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import webpack from 'webpack';
import { listen } from '../standalone/preview/listen';
import { startPreview } from '../standalone/preview/server';
import { sendFile } from '../standalone/preview/static-files';
import { UserError } from '../standalone/user-error';
import { build } from './build/targets';
import pluginConfig from '../webpack.config';

const host = '127.0.0.1';
// Apart from dist/plugin, so that a development build is never packed or measured.
const pluginDir = path.resolve('dist/plugin-dev');

function watchPlugin(): Promise<void> {
  return new Promise((built) => {
    webpack(pluginConfig({ mode: 'development', outDir: pluginDir })).watch({}, (error, stats) => {
      console.log(error ?? stats?.toString('errors-warnings'));
      built();
    });
  });
}

async function main(): Promise<void> {
  const pluginServer = createServer((request, response) => {
    void sendFile(response, pluginDir, request.url?.split('?')[0] ?? '');
  });
  const pluginUrl = await listen(pluginServer, host, 9001);
  await Promise.all([build('host'), watchPlugin()]);
  let building = Promise.resolve();
  watch('standalone/preview/host', { recursive: true }, () => {
    building = building.then(() => build('host')).catch(console.error);
  });
  // The console's container takes 9000.
  const preview = await startPreview({
    host,
    port: 9002,
    source: { type: 'simulator' },
    folders: { plugin: pluginDir },
  });
  console.log(`Preview: ${preview.url}\nPlugin files, for scripts/start-console.sh: ${pluginUrl}`);
}

main().catch((error: unknown) => {
  console.error(error instanceof UserError ? error.message : error);
  process.exit(1);
});
