import { type Baseline, baselineOf } from '../../src/assessment/baseline';
import { clusterIdentity } from '../../src/assessment/cluster-identity';
import { baselineRefusal } from '../../src/assessment/comparison';
import type { Snapshot } from '../../src/cluster/snapshot';
import { english } from '../english';
import { gather } from '../gather';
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
  const now = await dump.now();
  return baselineOf(await gather(dump, now, { lookAhead: false, compares: true }), now);
}

/** Trying again cannot help, so this ends `wait` too. */
export class BaselineError extends UserError {}

export function checkBaseline(baseline: Baseline, snapshot: Snapshot, now: number): void {
  const refusal = baselineRefusal(baseline, clusterIdentity(snapshot), now, english);
  if (refusal) throw new BaselineError(refusal);
}
