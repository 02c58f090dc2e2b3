// @vitest-environment jsdom
import { expect, it } from 'vitest';
import { english } from '../../../../standalone/english';
import { idle } from '../../../assessment/testing/clusters';
import { NOW } from '../../../assessment/testing/objects';
import { savedSnapshot } from '../../../report/saved-snapshot';
import { openBaseline } from './baseline-file';

const cluster = idle().operatorSays('insights', 'Degraded=True', { minutes: 600 });
const text = JSON.stringify(savedSnapshot(await cluster.snapshot(), NOW));
const open = async (content) => openBaseline(new File([content], 'a.json'), await idle().assess(), english);

it('reads a snapshot the same however a shell has saved it', async () => {
  const clean = await open(text);
  expect(clean).toMatchObject({ savedAt: NOW, unwell: [{ resource: { name: 'insights' } }] });
  expect(await open(`\ufeff${text}\r\n`)).toEqual(clean);
  expect(await open(Uint8Array.from(Buffer.from(`\ufeff${text}`, 'utf16le')))).toEqual(clean);
});

it('refuses what is cut off, of a later format or too large', async () => {
  for (const content of ['', text.slice(0, -9), text.replace('"formatVersion":1', '"formatVersion":2')])
    expect(await open(content)).toMatch(/^a.json is not a whole snapshot/);
  expect(await openBaseline({ name: 'a.json', size: 3e8 }, {}, english)).toBe(
    'a.json is larger than 256 MB.',
  );
});
