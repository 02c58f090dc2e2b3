import { ConsoleRemotePlugin } from '@openshift-console/dynamic-plugin-sdk-webpack';
import CopyPlugin from 'copy-webpack-plugin';
import path from 'node:path';
import type { Configuration } from 'webpack';
import { consolePlugin } from './package.json';
import { EitherEntryCallbackPlugin } from './scripts/build/either-entry-callback';
import { LicensesPlugin } from './scripts/build/licenses';
import { PlainNamesPlugin } from './scripts/build/plain-names';

interface PluginBuild {
  mode?: 'production' | 'development';
  outDir?: string;
  /** Modules in place of those of the same name, relative to src. */
  exposedModules?: Record<string, string>;
}

/** One build for every console from 4.19 on: an entry, and one chunk with all of each exposed module. */
export default function pluginConfig({
  mode = 'production',
  outDir = path.join(__dirname, 'dist/plugin'),
  exposedModules,
}: PluginBuild = {}): Configuration {
  // The SDK reads this, not `mode`, to decide whether the entry's name carries a hash.
  process.env.NODE_ENV = mode;
  const suffix = mode === 'production' ? '.[contenthash].min.js' : '.js';

  return {
    mode,
    context: path.join(__dirname, 'src'),
    entry: {},
    output: { path: outDir, chunkFilename: `[name]${suffix}`, clean: true },
    devtool: mode === 'development' && 'cheap-module-source-map',
    resolve: {
      extensions: ['.ts', '.tsx', '.js'],
      // The SDK drops PatternFly's stylesheets by their path, which a linked node_modules would change.
      symlinks: false,
      alias: { 'react-dom$': path.join(__dirname, 'scripts/build/create-portal.ts') },
    },
    module: {
      // The plugin's own pods are drained during an update, so no code may be left to fetch later.
      // A lazy import has to name the chunk of an exposed module.
      parser: { javascript: { dynamicImportMode: 'eager' } },
      rules: [
        { test: /\.tsx?$/, loader: 'esbuild-loader', options: { target: 'es2021' } },
        // The tab gets its own copy of each module that Overview needs too, so that each copy is trimmed to its use.
        { test: path.join(__dirname, 'src/console/tabs.ts'), layer: 'tab' },
        // The console supplies PatternFly's stylesheets; importing one fails the build.
        {
          test: /\.css$/,
          exclude: /node_modules/,
          // They become strings in the script, which its minifier leaves alone.
          use: [
            'style-loader',
            'css-loader',
            { loader: 'esbuild-loader', options: { loader: 'css', minify: true } },
          ],
        },
      ],
    },
    optimization: { splitChunks: false },
    // `npm run size` holds the limits, in gzipped bytes.
    performance: false,
    plugins: [
      new ConsoleRemotePlugin({
        pluginMetadata: {
          ...consolePlugin,
          exposedModules: { ...consolePlugin.exposedModules, ...exposedModules },
        },
        // PatternFly's components are bundled and tree-shaken instead of shared. Shared, each would be
        // a chunk of its own, and its version would depend on the console and on the other plugins.
        sharedDynamicModuleSettings: { packageSpecs: {}, transformImports: () => false },
      }),
      new EitherEntryCallbackPlugin(consolePlugin.name),
      new PlainNamesPlugin(),
      new LicensesPlugin(),
      new CopyPlugin({
        patterns: [
          { from: path.join(__dirname, 'locales'), to: 'locales', noErrorOnMissing: true },
          { from: path.join(__dirname, 'LICENSE'), to: 'LICENSE.txt' },
        ],
      }),
    ],
  };
}
