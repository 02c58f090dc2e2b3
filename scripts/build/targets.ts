// Each imports its bundler only when it runs, so that a report never loads webpack.
// Nothing checks what is stale: esbuild takes about a second, and webpack has a cache.
const TARGETS = {
  plugin: async (): Promise<void> => {
    await (await import('./plugin')).buildPlugin('dist/plugin');
    await (await import('./plugin-archive')).archivePlugin('dist/plugin', 'charts/update-status-plugin');
  },
  host: async (): Promise<void> => (await import('./host')).buildHost('dist/host', 17),
  // For tests only, so the command leaves it out.
  'host-react-18': async (): Promise<void> => (await import('./host')).buildHost('dist/host-react-18', 18),
  // Last, since it holds the plugin, the host and the chart.
  cli: async (): Promise<void> => (await import('./cli')).buildCli('dist/cli/update-status.mjs'),
};

/** Builds the named targets under dist, or all of them. */
export async function build(...names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown !== undefined)
    throw new Error(`No target "${unknown}". Choose from: ${Object.keys(TARGETS).join(', ')}.`);
  for (const [name, buildTarget] of Object.entries(TARGETS))
    if (names.length === 0 || names.includes(name)) await buildTarget();
}
