import * as v from 'valibot';
import { MINUTE } from '../../shared/time';
import { stored } from '../common/stored';

/** What the next assessment is compared with. A stored format: every later release must still read it. */
const ANNOUNCED = v.object({
  formatVersion: v.literal(1),
  /** When the cluster was last seen to be busy. */
  at: v.number(),
  /** Not a request, since withdrawing that would then be announced as a finished update. */
  running: v.optional(v.object({ kind: v.string(), route: v.string(), isControlPlaneDone: v.boolean() })),
  /** The troubles that have been announced since the update last moved. */
  troubles: v.array(v.string()),
});

export type Announced = v.InferOutput<typeof ANNOUNCED>;

export const keptAnnounced = stored('announced', ANNOUNCED);

/** After this long, the end of an update is no news. */
const MEMORY_MS = 24 * 60 * MINUTE;

/** An end or a recovery has yet to be announced. */
export const awaitsNews = (announced: Announced | undefined, now: number): announced is Announced =>
  announced !== undefined &&
  now - announced.at < MEMORY_MS &&
  (announced.running !== undefined || announced.troubles.length > 0);
