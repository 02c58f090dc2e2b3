import { build, type Plugin } from 'esbuild';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import type { PackedFolder } from '../../standalone/preview/static-files';

// Node takes the file for an ES module or for CommonJS by the name that it is given, and this runs as either.
const BANNER = `#!/usr/bin/env node
import('node:module').then(({ createRequire }) => { const require = createRequire(process.execPath);`;

function pack(folder: string): PackedFolder {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return Object.fromEntries(
    names
      .filter((name) => statSync(path.join(folder, name)).isFile())
      .sort()
      .map((name) => [
        `/${name.replaceAll(path.sep, '/')}`,
        gzipSync(readFileSync(path.join(folder, name))).toString('base64'),
      ]),
  );
}

/** Puts in the preview's page as it was last built. Without one, every other command still works. */
const packedPage: Plugin = {
  name: 'packed-page',
  setup(bundler) {
    bundler.onLoad({ filter: /preview[\\/]default-folders\.ts$/ }, () => {
      const folders = { plugin: pack('dist/plugin'), host: pack('dist/host'), react18Host: {} };
      return { contents: `export const DEFAULT_FOLDERS = ${JSON.stringify(folders)}` };
    });
  },
};

/** The command as one file that needs nothing but Node. */
export async function buildCli(file: string): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: ['standalone/cli/main.ts'],
    bundle: true,
    minify: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    banner: { js: BANNER },
    footer: { js: '});' },
    plugins: [packedPage],
    write: false,
    logLevel: 'silent',
  });
  // A report that starts meanwhile must not find half a file.
  const staging = `${file}.${process.pid}`;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(staging, outputFiles[0]?.contents ?? '', { mode: 0o755 });
  renameSync(staging, file);
}
