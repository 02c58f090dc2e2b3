import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'vitest';

export const API_SERVER = ['etcd', 'kube-apiserver'];

export const findProgram = (name: string) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file));

/** A suite that names what it lacks. It then fails in CI, and is skipped elsewhere. */
export function describeWith(needs: string[], title: string, suite: () => void) {
  const missing = needs.filter((name) => !findProgram(name));
  if (missing.length === 0) return void describe(title, suite);
  const message = `"${title}" needs ${missing.join(', ')} on PATH (see .ci/install-programs)`;
  it(message, ({ skip }) => {
    if (process.env.CI) throw new Error(message);
    console.warn(message);
    skip();
  });
}
