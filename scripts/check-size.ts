// npm run size: fails when the production plugin outgrows its limits.
import { pluginLoads } from './build/plugin-size';
import { buildTarget } from './build/targets';

const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;

async function main(): Promise<void> {
  await buildTarget('plugin', { ifStale: true });
  for (const { name, gzippedBytes, limit } of pluginLoads('dist/plugin')) {
    const fits = gzippedBytes <= limit;
    console.log(
      `${name}: ${kilobytes(gzippedBytes)} gzipped, ${fits ? 'within' : 'OVER'} ${kilobytes(limit)}`,
    );
    if (!fits) process.exitCode = 1;
  }
}

void main();
