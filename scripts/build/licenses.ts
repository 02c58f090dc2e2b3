import type { Metafile } from 'esbuild';
import path from 'node:path';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Compiler } from 'webpack';

const NAME = 'LicensesPlugin';

/** In a built folder, the licences of the packages that it bundles. */
export const THIRD_PARTY_LICENSES = 'THIRD-PARTY-LICENSES.txt';

interface RollupHooks {
  renderChunk: (code: string, chunk: { modules: Record<string, { renderedLength: number }> }) => void;
  generateBundle: () => void;
}

const notice = ({ name, version, license, licenseText, noticeText }: Dependency): string =>
  [`== ${name ?? ''} ${version ?? ''} (${license ?? ''}) ==`, licenseText, noticeText]
    .flatMap((text) => text?.trim() ?? [])
    .join('\n\n');

/**
 * The licences of the packages that these files belong to. Rollup's plugin serves both of our bundlers:
 * esbuild's own misses a second version of a package, and one whose `dist` has a package.json.
 */
function licensesOf(files: string[]): string {
  let packages: Dependency[] = [];
  const hooks = license({
    thirdParty: { multipleVersions: true, output: (found) => (packages = found) },
  }) as unknown as RollupHooks;
  const modules = Object.fromEntries(files.map((file) => [path.resolve(file), { renderedLength: 1 }]));
  hooks.renderChunk('', { modules });
  hooks.generateBundle();
  return `${packages.map(notice).sort().join('\n\n')}\n`;
}

export const esbuildLicenses = ({ outputs }: Metafile): string =>
  licensesOf(Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)));

/** Adds THIRD_PARTY_LICENSES to webpack's output. */
export class LicensesPlugin {
  apply(compiler: Compiler): void {
    const { Compilation, sources } = compiler.webpack;
    compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
      let files: string[] = [];
      // By now unused modules are left out, and the others are not yet joined.
      compilation.hooks.afterChunks.tap(NAME, (chunks) => {
        files = [...chunks]
          .flatMap((chunk) => compilation.chunkGraph.getChunkModules(chunk))
          .flatMap((module) => module.nameForCondition() ?? []);
      });
      compilation.hooks.processAssets.tap(
        { name: NAME, stage: Compilation.PROCESS_ASSETS_STAGE_ADDITIONAL },
        () => {
          // webpack's runtime is in the bundle too, though in no module.
          const text = licensesOf([...files, require.resolve('webpack')]);
          compilation.emitAsset(THIRD_PARTY_LICENSES, new sources.RawSource(text));
        },
      );
    });
  }
}
