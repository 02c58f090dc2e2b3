import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { scenario } from '../../src/assessment/testing/simulated';
import { folderOf } from '../dumps/testing/saved-files';
import { check } from './check';
import { Messages } from './messages';
import { report } from './report';
import { snapshot } from './snapshot';

const live = vi.hoisted(() => ({ reader: undefined }));
vi.mock('../live/connect', () => ({ connect: async () => live.reader }));

const CLUSTER = { type: 'cluster' } as const;
const quiet = new Messages({ write: () => undefined });

function goTo(id: string, minute?: number) {
  const { simulation, showAt } = scenario(id);
  live.reader = simulation.readerAt(minute ?? showAt);
}

async function save(messages = quiet) {
  const output = join(folderOf({}), 'snapshot.json');
  await snapshot({ input: CLUSTER, output }, messages, () => expect.unreachable());
  return output;
}

const dump = (path: string) => ({ type: 'dump', paths: [path] }) as const;

it.each(['idle-drains-blocked', 'drain-blocked', 'crash-loop'])(
  'saves all that is needed of %s',
  async (id) => {
    goTo(id);
    const path = await save();
    expect(statSync(path).mode & 0o077).toBe(0);
    for (const target of [undefined, '4.21']) {
      const checked = async (input) => {
        const { text, exit } = await check({ input, format: 'json', target, accepted: [] }, quiet);
        return { ...JSON.parse(text), source: undefined, exit };
      };
      expect(await checked(dump(path))).toEqual(await checked(CLUSTER));
    }
  },
);

it('says what it could not save, and where it could not write', async () => {
  goTo('idle');
  const { list } = live.reader;
  live.reader.list = async (query) =>
    query.kind === 'Pod' ? { state: 'forbidden', items: [] } : list(query);
  const written = [];
  await save(new Messages({ write: (text) => written.push(text) }));
  expect(written.join('')).toMatch(/Warning: You need permission .* pods/);
  const output = join(folderOf({}), 'no/such.json');
  await expect(snapshot({ input: CLUSTER, output }, quiet)).rejects.toThrow(
    `Cannot write ${output} (ENOENT)`,
  );
});

it("gives a change record of this update alone, with each pool's software before and after", async () => {
  goTo('healthy', 0);
  const baseline = await save();
  goTo('healthy', 1000);
  const { comparison, lastUpdate } = JSON.parse(
    await report({ input: CLUSTER, format: 'json', baseline }, quiet),
  );
  expect(comparison).toMatchObject({
    newlyUnwell: [{ kind: 'Alert', name: 'KubeJobFailed' }],
    notCompared: [],
  });
  expect(comparison.software.map(({ pool }) => pool)).toEqual(['master', 'worker']);
  for (const { before, after } of comparison.software) expect(before.osImage).not.toBe(after.osImage);

  const record = await report({ input: CLUSTER, format: 'markdown', baseline }, quiet);
  expect(record.match(/^## .*/gm).slice(1)).toEqual(['## Change record', '## Left to undo']);
  expect(record).toContain(lastUpdate.image);
  expect(record).toContain('**Fixed or gone:** None');
});

it('refuses a baseline that is newer than the data', async () => {
  goTo('healthy', 1000);
  const baseline = await save();
  goTo('healthy', 0);
  await expect(report({ input: CLUSTER, format: 'text', baseline }, quiet)).rejects.toThrow('is newer');
});
