import { build, type Plugin, transform } from 'esbuild';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { chartFiles } from '../../standalone/cli/chart-files';
import { filesUnder } from '../../standalone/files-under';
import type { PackedFolder } from '../../standalone/preview/static-files';
import { esbuildLicenses, THIRD_PARTY_LICENSES } from './licenses';

const PAGE = { plugin: 'dist/plugin', host: 'dist/host' };

/** One character beyond ASCII would make Node hold all of the file at two bytes each. */
const ascii = (text: string): string =>
  text.replace(/[^\n -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * The chunks are strings, so that Node compiles only those that a command needs.
 * It takes the file for an ES module or for CommonJS by the name that it is given, and this runs as either.
 */
const oneFile = (chunks: Record<string, string>): string => `#!/usr/bin/env node
const chunks = ${JSON.stringify(chunks, null, 1)};
import('node:module').then(({ createRequire }) => {
  const builtIn = createRequire(process.execPath);
  const loaded = {};
  (function load(name) {
    if (!chunks[name]) return builtIn(name);
    if (!loaded[name]) new Function('module', 'require', chunks[name])((loaded[name] = { exports: {} }), load);
    return loaded[name].exports;
  })('./main.js');
});
`;

/** Node scans all of the file as it starts. Compressed together, the catalogues share their English keys. */
function pack(folder: string): PackedFolder {
  const names = existsSync(folder) ? filesUnder(folder) : [];
  const ranges: PackedFolder['ranges'] = {};
  let end = 0;
  const contents = names.map((name) => {
    const content = readFileSync(path.join(folder, name));
    ranges[`/${name}`] = [end, end + content.length];
    end += content.length;
    return content;
  });
  // The highest quality would add seconds to each build.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 6 };
  return { ranges, compressed: brotliCompressSync(Buffer.concat(contents), { params }).toString('base64') };
}

const NO_FILES: PackedFolder = { ranges: {}, compressed: '' };

/** Puts in the preview's page as it was last built. Without one, every other command still works. */
const packedPage: Plugin = {
  name: 'packed-page',
  setup(bundler) {
    bundler.onLoad({ filter: /preview[\\/]default-folders\.ts$/ }, () => {
      const folders = { plugin: pack(PAGE.plugin), host: pack(PAGE.host), react18Host: NO_FILES };
      return { contents: `export const DEFAULT_FOLDERS = ${JSON.stringify(folders)}` };
    });
  },
};

const packedChart: Plugin = {
  name: 'packed-chart',
  setup(bundler) {
    bundler.onLoad({ filter: /cli[\\/]chart-files\.ts$/ }, () => ({
      contents: `export const chartFiles = () => (${JSON.stringify(chartFiles())})`,
    }));
  },
};

/** Ours, and those of the packages in the command and in its page, as a comment that anyone can read. */
function licenseComment(ofCommand: string): string {
  const ofPage = Object.values(PAGE)
    .map((folder) => path.join(folder, THIRD_PARTY_LICENSES))
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, 'utf8'));
  const text = ['LICENSES\n', readFileSync('LICENSE', 'utf8'), ofCommand, ...ofPage].join('\n');
  return text
    .split(/\r?\n/)
    .map((line) => `// ${line}\n`)
    .join('');
}

/** The command as one file that needs nothing but Node. */
export async function buildCli(file: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: ['standalone/cli/main.ts'],
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: path.dirname(file),
    platform: 'node',
    target: 'node20',
    plugins: [packedPage, packedChart],
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  // esbuild splits only ES modules, which cannot import each other from strings.
  const chunks: Record<string, string> = {};
  for (const chunk of outputFiles) {
    const options = { format: 'cjs', minify: true, supported: { 'dynamic-import': false } } as const;
    chunks[`./${path.basename(chunk.path)}`] = (
      await transform(chunk.text, { ...options, banner: '"use strict";' })
    ).code;
  }
  // A report that starts meanwhile must not find half a file.
  const staging = `${file}.${process.pid}`;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(staging, ascii(oneFile(chunks) + licenseComment(esbuildLicenses(metafile))), { mode: 0o755 });
  renameSync(staging, file);
}
