import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function isAbandoned(lockFile: string): boolean {
  try {
    const holder = Number(readFileSync(lockFile, 'utf8'));
    // Signal 0 only asks whether the process exists.
    if (holder > 0) process.kill(holder, 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

function acquire(lockFile: string): boolean {
  if (isAbandoned(lockFile)) rmSync(lockFile, { force: true });
  try {
    writeFileSync(lockFile, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

/** Runs the work once no other process holds the lock. A lock whose holder has died is taken over. */
export async function withLock(lockFile: string, work: () => Promise<void>): Promise<void> {
  while (!acquire(lockFile)) await sleep(100);
  try {
    await work();
  } finally {
    rmSync(lockFile, { force: true });
  }
}
