import type { Compiler } from 'webpack';

const NAME = 'EitherEntryCallbackPlugin';

/**
 * SDK 4.19 makes the entry call `loadPluginEntry("name@version", container)`, which consoles from 4.22
 * deprecate for `__load_plugin_entry__("name", container)`. This makes it call whichever the console has.
 */
export class EitherEntryCallbackPlugin {
  constructor(private readonly pluginName: string) {}

  apply(compiler: Compiler): void {
    const { Compilation, sources } = compiler.webpack;
    const newer = `(_,container)=>window.__load_plugin_entry__(${JSON.stringify(this.pluginName)},container)`;
    const callback = `window.__load_plugin_entry__?${newer}:window.loadPluginEntry`;

    compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
      // After minifying, and after the SDK has put the plugin's name into the call.
      const stage = Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE + 2;
      compilation.hooks.processAssets.tap({ name: NAME, stage }, () => {
        for (const file of compilation.namedChunks.get(this.pluginName)?.files ?? []) {
          compilation.updateAsset(
            file,
            (entry) => new sources.ConcatSource('(loadPluginEntry=>{', entry, `\n})(${callback});`),
          );
        }
      });
    });
  }
}
