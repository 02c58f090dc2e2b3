import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'vitest';
import { CRDS } from './paths';

export const API_SERVER = ['etcd', 'kube-apiserver', 'crds'];

export const findProgram = (name: string) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file));

function lack(need: string) {
  if (need === 'crds')
    return existsSync(CRDS) ? [] : [`the CRDs of openshift/api in ${CRDS} (or OPENSHIFT_CRDS)`];
  return findProgram(need) ? [] : [`${need} on PATH (see .ci/install-programs)`];
}

/** A suite that names what it lacks. It then fails in CI, and is skipped elsewhere. */
export function describeWith(needs: string[], title: string, suite: () => void) {
  const missing = needs.flatMap(lack);
  if (missing.length === 0) return void describe(title, suite);
  const message = `"${title}" needs ${missing.join(', ')}`;
  it(message, ({ skip }) => {
    if (process.env.CI) throw new Error(message);
    console.warn(message);
    skip();
  });
}
