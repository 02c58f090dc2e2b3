// npm run build [-- TARGET... --if-stale]
import path from 'node:path';
import { parseArgs } from 'node:util';
import { buildTarget, isTargetName, TARGET_NAMES } from './build/targets';

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { 'if-stale': { type: 'boolean', default: false } },
    allowPositionals: true,
  });
  const unknown = positionals.find((name) => !isTargetName(name));
  if (unknown !== undefined)
    throw new Error(`No target "${unknown}". Choose from: ${TARGET_NAMES.join(', ')}.`);

  process.chdir(path.join(__dirname, '..'));
  for (const name of positionals.length > 0 ? positionals.filter(isTargetName) : TARGET_NAMES) {
    const start = performance.now();
    const built = await buildTarget(name, { ifStale: values['if-stale'] });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    // Standard output belongs to the command that follows, such as a report in JSON.
    if (built && (!values['if-stale'] || process.stderr.isTTY))
      console.error(`Built dist/${name} in ${seconds} s`);
  }
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
