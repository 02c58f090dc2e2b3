import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it, vi } from 'vitest';
import { fileOf, folderOf } from '../dumps/testing/saved-files';
import { UserError } from '../user-error';
import { parseCommand } from './arguments';
import { chart, PLUGIN_ARCHIVE } from './chart';
import { chartFiles } from './chart-files';

vi.mock('./chart-files');

const ARCHIVE = Buffer.from([0x1f, 0x8b, 0xff, 0x00]);
const METADATA = { 'Chart.yaml': btoa('name: plugin') };

const write = (folder: string) => chart({ name: 'chart', folder });

beforeEach(() => {
  vi.mocked(chartFiles).mockReturnValue({ ...METADATA, [PLUGIN_ARCHIVE]: ARCHIVE.toString('base64') });
});

it('needs one folder', () => {
  expect(parseCommand(['chart', 'out'])).toEqual({ name: 'chart', folder: 'out' });
  for (const args of [[], [''], ['one', 'two']])
    expect(() => parseCommand(['chart', ...args])).toThrow(UserError);
});

it.each(['.', 'new/folder'])('writes every byte into the empty or missing folder %s', async (name) => {
  const folder = join(folderOf({}), name);
  expect(await write(folder)).toContain('helm install');
  expect(readFileSync(join(folder, PLUGIN_ARCHIVE))).toEqual(ARCHIVE);
});

it('leaves a folder that holds anything as it is', async () => {
  const folder = folderOf({ 'Chart.yaml': 'mine' });
  await expect(write(folder)).rejects.toThrow(`${folder} is not empty`);
  expect(readdirSync(folder)).toEqual(['Chart.yaml']);
  expect(readFileSync(join(folder, 'Chart.yaml'), 'utf8')).toBe('mine');
});

it('says why it cannot write', async () => {
  const folder = join(fileOf(''), 'chart');
  await expect(write(folder)).rejects.toEqual(
    new UserError(`Cannot write the chart to ${folder}: not a directory`),
  );
});

it("writes nothing without the plugin's files", async () => {
  vi.mocked(chartFiles).mockReturnValue(METADATA);
  const folder = folderOf({});
  await expect(write(folder)).rejects.toThrow('npm run build');
  expect(readdirSync(folder)).toEqual([]);
});
