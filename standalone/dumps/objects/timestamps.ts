import { isRaw, type Raw } from './raw';

/** RFC 3339, and the looser forms of Go's `Time.String` and of YAML libraries. No zone means UTC. */
const TIMESTAMP =
  /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(?:[Zz]|([+-]\d\d):?(\d\d)?)?(?: [A-Z+-].*)?$/;

/** A timestamp as an API server writes it: RFC 3339 in UTC. */
export function rfc3339(text: string): string | undefined {
  const [, date, clock, hours, minutes = '00'] = TIMESTAMP.exec(text.trim()) ?? [];
  const written = `${date}T${clock}${hours ? `${hours}:${minutes}` : 'Z'}`;
  const time = Date.parse(written);
  if (!date || Number.isNaN(time)) return undefined;
  return hours ? new Date(time).toISOString().replace('.000Z', 'Z') : written;
}

/** In milliseconds. Anything that is not a timestamp gives 0, so that it never counts as the newest. */
export const timeOf = (value: unknown): number =>
  (typeof value === 'string' && Date.parse(rfc3339(value) ?? '')) || 0;

/** Fields that record something that happened, unlike `deletionTimestamp` or an expiry. */
const PAST_TIME_FIELDS = new Set([
  'activeAt',
  'buildEnd',
  'buildStart',
  'completionTime',
  'creationTimestamp',
  'eventTime',
  'finishedAt',
  'firstTimestamp',
  'lastHeartbeatTime',
  'lastProbeTime',
  'lastTimestamp',
  'lastTransitionTime',
  'lastUpdateTime',
  'startedAt',
  'startedTime',
  'timeAdded',
]);

const FREE_TEXT_FIELDS = new Set(['labels', 'annotations', 'data', 'managedFields']);

export function newestTime(value: unknown): number {
  let newest = 0;
  if (Array.isArray(value)) for (const item of value) newest = Math.max(newest, newestTime(item));
  else if (isRaw(value))
    for (const field in value) {
      if (FREE_TEXT_FIELDS.has(field)) continue;
      newest = Math.max(
        newest,
        PAST_TIME_FIELDS.has(field) ? timeOf(value[field]) : newestTime(value[field]),
      );
    }
  return newest;
}

export function heartbeatOf({ status }: Raw): number | undefined {
  const conditions = isRaw(status) && Array.isArray(status.conditions) ? status.conditions.filter(isRaw) : [];
  const ready = conditions.find(({ type }) => type === 'Ready');
  return ready?.status === 'True' ? timeOf(ready.lastHeartbeatTime) : undefined;
}
