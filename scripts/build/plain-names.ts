import type { Compiler } from 'webpack';

const NAME = 'PlainNamesPlugin';
const MANIFEST = 'plugin-manifest.json';

/**
 * A console translates the names in a manifest before it loads a Lazy plugin's catalogue, and logs each as missing.
 * So the manifest gets them in plain English, and the one with the keys is kept for the chart to serve with Preload.
 */
export class PlainNamesPlugin {
  apply(compiler: Compiler): void {
    const { Compilation, sources } = compiler.webpack;
    compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
      compilation.hooks.processAssets.tap(
        { name: NAME, stage: Compilation.PROCESS_ASSETS_STAGE_REPORT },
        () => {
          const withKeys = compilation.getAsset(MANIFEST)?.source;
          if (!withKeys) throw new Error(`The SDK wrote no ${MANIFEST}.`);
          const plain = withKeys
            .source()
            .toString()
            .replaceAll(/"%plugin__[^~"]+~([^"]+)%"/g, '"$1"');
          compilation.emitAsset(`preload/${MANIFEST}`, withKeys);
          compilation.updateAsset(MANIFEST, new sources.RawSource(plain));
        },
      );
    });
  }
}
