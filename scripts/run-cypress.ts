// npm run test:browser [-- CYPRESS_ARGUMENTS]
// Runs the specs against the preview or, with CYPRESS_BASE_URL set, against a real console.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type Preview, startPreview } from '../standalone/preview/server';
import { build } from './build/targets';

async function startBuiltPreview(): Promise<Preview> {
  await build('plugin', 'host', 'host-react-18');
  return startPreview({ host: '127.0.0.1', port: 0, source: { type: 'simulator' } });
}

async function main(): Promise<void> {
  const preview = process.env.CYPRESS_BASE_URL ? undefined : await startBuiltPreview();
  const settings = preview && { CYPRESS_BASE_URL: new URL(preview.url).origin, CYPRESS_PREVIEW: 'true' };
  const cypress = spawn(
    'npx',
    ['cypress', 'run', '--project', 'integration-tests', ...process.argv.slice(2)],
    {
      stdio: 'inherit',
      env: { ...process.env, CYPRESS_CRASH_REPORTS: '0', ...settings },
    },
  );
  const [code] = (await once(cypress, 'exit')) as [number | null];
  await preview?.close();
  process.exitCode = code ?? 1;
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
