import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { esbuildLicenses, THIRD_PARTY_LICENSES } from './licenses';

const SOURCE = 'standalone/preview/host';

// Each component imports its own stylesheet, and the page already has them all.
const withoutComponentStyles: Plugin = {
  name: 'without-component-styles',
  setup(bundler) {
    bundler.onLoad({ filter: /react-styles[\\/].*\.css$/ }, () => ({ contents: '', loader: 'empty' }));
  },
};

/** The stand-in console, with the React of consoles up to 4.21 or of those from 4.22. */
export async function buildHost(outDir: string, react: 17 | 18): Promise<void> {
  const publicPath = react === 17 ? '/static' : '/static-react-18';
  await rm(outDir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: { host: `${SOURCE}/main.tsx` },
    outdir: outDir,
    publicPath,
    bundle: true,
    minify: true,
    target: 'es2021',
    alias: react === 18 ? { react: 'react-18', 'react-dom': 'react-dom-18' } : undefined,
    loader: { '.woff2': 'file' },
    // Icons are drawn as SVG, so no page asks for the icon fonts.
    external: ['*/fa-solid-900.woff2', '*/pf-v6-pficon.woff2'],
    plugins: [withoutComponentStyles],
    metafile: true,
    logLevel: 'silent',
  });
  await writeFile(path.join(outDir, THIRD_PARTY_LICENSES), esbuildLicenses(metafile));
  const page = await readFile(`${SOURCE}/index.html`, 'utf8');
  await writeFile(path.join(outDir, 'index.html'), page.replaceAll('"/static/', `"${publicPath}/`));
}
