import { chmod, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { dependencies } from '../../package.json';

const SHEBANG = '#!/usr/bin/env node\n';

// Node's ES module loader, unlike a bundler, needs the extension of a file inside a package.
const externalDependencies: Plugin = {
  name: 'external-dependencies',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(dependencies).join('|')})(/|$)`);
    bundler.onResolve({ filter }, ({ path: request }) => ({
      path: request in dependencies || path.extname(request) ? request : `${request}.js`,
      external: true,
    }));
  },
};

/** The command, split so that each subcommand loads only its own code. */
export async function buildCli(outDir: string): Promise<void> {
  await build({
    entryPoints: { 'update-status': 'standalone/cli/main.ts' },
    outdir: outDir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    plugins: [externalDependencies],
    logLevel: 'silent',
  });
  const command = path.join(outDir, 'update-status.mjs');
  const code = await readFile(command, 'utf8');
  await writeFile(command, code.startsWith('#!') ? code : SHEBANG + code);
  await chmod(command, 0o755);
}
