import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

const NEVER_BUILT = /\.test\.tsx?$|^(testing|fixtures)$/;

function filesUnder(input: string, except: readonly string[]): string[] {
  const stats = statSync(input, { throwIfNoEntry: false });
  if (!stats || except.includes(input)) return [];
  if (!stats.isDirectory()) return [input];
  return readdirSync(input)
    .filter((name) => !NEVER_BUILT.test(name))
    .sort()
    .flatMap((name) => filesUnder(path.posix.join(input, name), except));
}

/** Changes when a file is edited, added, renamed or removed, but not when it is only touched. */
export function fingerprint(inputs: readonly string[], except: readonly string[] = []): string {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesUnder(input, except))) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}
