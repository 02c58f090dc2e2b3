import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, it } from 'vitest';
import { withLock } from './lock';

const folder = mkdtempSync(`${tmpdir()}/lock-`);
const lock = `${folder}/build.lock`;
afterAll(() => rmSync(folder, { recursive: true }));

it('runs one piece of work at a time', async () => {
  const steps = [];
  const work = async () => {
    steps.push('start');
    await sleep(20);
    steps.push('end');
  };
  await Promise.all([withLock(lock, work), withLock(lock, work)]);
  expect(steps).toEqual(['start', 'end', 'start', 'end']);
});

it('takes over from a process that has died, and lets go after a failure', async () => {
  writeFileSync(lock, String(spawnSync(process.execPath, ['--version']).pid));
  await expect(withLock(lock, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  expect(existsSync(lock)).toBe(false);
});
