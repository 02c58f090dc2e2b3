import path from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';
import pluginConfig from '../../webpack.config';

export async function buildPlugin(outDir: string, exposedModules?: Record<string, string>): Promise<void> {
  const compiler = webpack({
    ...pluginConfig({ outDir: path.resolve(outDir), exposedModules }),
    cache: {
      type: 'filesystem',
      cacheDirectory: path.resolve('dist/.cache'),
      buildDependencies: {
        config: ['webpack.config.ts', 'package-lock.json'].map((file) => path.resolve(file)),
      },
    },
  });
  const stats = await promisify(compiler.run.bind(compiler))();
  await promisify(compiler.close.bind(compiler))();
  // A warning is a missing export or an unusable extension, either of which breaks the tab.
  if (stats?.hasErrors() || stats?.hasWarnings()) throw new Error(stats.toString('errors-warnings'));
}
