export const MINUTE = 60_000;

/** Milliseconds since the epoch, or undefined where the cluster does not say. */
export type Time = number | undefined;

export function parseTime(text: string | null | undefined): Time {
  const time = Date.parse(text ?? '');
  return time > 0 ? time : undefined;
}

export const isoTime = (time: number): string => new Date(time).toISOString().replace('.000Z', 'Z');

/** Never negative, since the cluster's clocks do not all agree. */
export const minutesBetween = (from: number, to: number): number => Math.max(0, to - from) / MINUTE;

const pick = (times: readonly Time[], choose: (a: number, b: number) => number): Time =>
  times.reduce(
    (best, time) => (best === undefined || time === undefined ? (best ?? time) : choose(best, time)),
    undefined,
  );

export const latest = (times: readonly Time[]): Time => pick(times, Math.max);
export const earliest = (times: readonly Time[]): Time => pick(times, Math.min);

/** The time itself if it is no earlier than `start`. */
export const ifAfter = (time: Time, start: Time): Time =>
  time !== undefined && start !== undefined && time >= start ? time : undefined;

/** False when either time is unknown. */
export const isAfter = (time: Time, start: Time): boolean => ifAfter(time, start) !== undefined;

export const createdAt = ({ metadata }: { metadata: { creationTimestamp?: string | undefined } }): Time =>
  parseTime(metadata.creationTimestamp);

/** False for what nothing dates. */
export const hasLasted = (since: Time, minutes: number, now: number): boolean =>
  since !== undefined && minutesBetween(since, now) >= minutes;

/** True for what nothing dates. */
export const mayHaveLasted = (since: Time, minutes: number, now: number): boolean =>
  since === undefined || hasLasted(since, minutes, now);

/** A timer takes no more than about 596 hours. */
export const MOST_HOURS = 500;

/** A duration as oc takes it, such as 4h or 1h30m, in milliseconds. */
export function durationIn(text: string): number | undefined {
  const [, hours = 0, minutes = 0, seconds = 0] =
    /^(?:([\d.]+)h)?(?:([\d.]+)m)?(?:([\d.]+)s)?$/.exec(text) ?? [];
  const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return total > 0 && total <= MOST_HOURS * 3600 ? total * 1000 : undefined;
}
