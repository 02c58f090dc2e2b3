import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import { beforeAll, expect, it, vi } from 'vitest';
import webpack from 'webpack';
import { EitherEntryCallbackPlugin } from './either-entry-callback';

let entry;
beforeAll(async () => {
  const folder = mkdtempSync(`${tmpdir()}/entry-`);
  writeFileSync(`${folder}/entry.js`, 'loadPluginEntry("demo@1.0.0", "container")');
  await promisify(webpack)({
    mode: 'none',
    entry: { demo: `${folder}/entry.js` },
    output: { path: folder },
    plugins: [new EitherEntryCallbackPlugin('demo')],
  });
  entry = readFileSync(`${folder}/demo.js`, 'utf8');
  rmSync(folder, { recursive: true });
});

it('calls the older callback where it is the only one', () => {
  const window = { loadPluginEntry: vi.fn() };
  runInNewContext(entry, { window });
  expect(window.loadPluginEntry).toHaveBeenCalledExactlyOnceWith('demo@1.0.0', 'container');
});

it('prefers the newer callback, which takes the bare name', () => {
  const window = { loadPluginEntry: vi.fn(), __load_plugin_entry__: vi.fn() };
  runInNewContext(entry, { window });
  expect(window.__load_plugin_entry__).toHaveBeenCalledExactlyOnceWith('demo', 'container');
  expect(window.loadPluginEntry).not.toHaveBeenCalled();
});
