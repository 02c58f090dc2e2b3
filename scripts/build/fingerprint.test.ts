import { mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { fingerprint } from './fingerprint';

let folder;
beforeEach(() => {
  folder = mkdtempSync(`${tmpdir()}/fingerprint-`);
  writeFileSync(`${folder}/a.ts`, 'one');
});
afterEach(() => rmSync(folder, { recursive: true }));

it.each([
  ['an edit', true, () => writeFileSync(`${folder}/a.ts`, 'two')],
  ['a new file', true, () => writeFileSync(`${folder}/b.ts`, '')],
  ['a rename', true, () => renameSync(`${folder}/a.ts`, `${folder}/b.ts`)],
  ['a removal', true, () => rmSync(`${folder}/a.ts`)],
  ['a touch', false, () => utimesSync(`${folder}/a.ts`, 1, 1)],
  ['a new test', false, () => writeFileSync(`${folder}/a.test.ts`, '')],
  ['an excepted file', false, () => writeFileSync(`${folder}/excepted.ts`, '')],
])('%s makes a build stale: %s', (_, isStale, change) => {
  const current = () => fingerprint([folder, `${folder}/missing`], [`${folder}/excepted.ts`]);
  const before = current();
  change();
  expect(current() !== before).toBe(isStale);
});
