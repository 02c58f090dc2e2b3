import type { Baseline } from '../../src/assessment/baseline';
import { clusterIdentity } from '../../src/assessment/cluster-identity';
import { baselineRefusal } from '../../src/assessment/comparison';
import { readBaseline } from '../../src/assessment/gather';
import type { Snapshot } from '../../src/cluster/snapshot';
import { english } from '../english';
import { UserError } from '../user-error';
import { Messages } from './messages';
import { openInput } from './open-input';

/** Any dump will do. What it lacks is named as not compared. */
export async function openBaseline(
  path: string | undefined,
  messages: Messages,
): Promise<Baseline | undefined> {
  if (path === undefined) return undefined;
  const dump = await openInput({ type: 'dump', paths: [path] }, messages);
  return readBaseline(dump, await dump.now());
}

/** Trying again cannot help, so this ends `wait` too. */
export class BaselineError extends UserError {}

export function checkBaseline(baseline: Baseline, snapshot: Snapshot, now: number): void {
  const refusal = baselineRefusal(baseline, clusterIdentity(snapshot), now, english);
  if (refusal) throw new BaselineError(refusal);
}
