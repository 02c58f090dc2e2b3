import { InvalidArgumentError } from 'commander';
import { isPlatformNamespace } from '../../src/cluster/safeguards';
import { releaseVersionIn, targetIn } from '../../src/cluster/versions';
import { durationIn, MOST_HOURS } from '../../src/shared/time';

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)$/i;

/** An unset shell variable must not fall back to another cluster, or to every address. */
export function nonEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('Give a number up to 65535.');
  return Number(text);
}

/** `Date.parse` takes 30 February for a day in March. */
const isRealDate = (date: string): boolean =>
  !Number.isNaN(Date.parse(date)) && new Date(date).toISOString().startsWith(date);

/** The zone is required: a guess at it would shift every duration in the report by hours. */
export function parseTime(text: string): number {
  const [, date = '', clock, zone] = TIME.exec(text.trim()) ?? [];
  const time = Date.parse(`${date}T${clock}${zone?.toUpperCase()}`);
  if (Number.isNaN(time) || !isRealDate(date))
    throw new InvalidArgumentError('Give a date, a time and a zone, such as 2026-03-10T12:00:00Z.');
  return time;
}

/** In milliseconds. */
export function parseDuration(text: string): number {
  const duration = durationIn(text);
  if (!duration)
    throw new InvalidArgumentError(`Give a duration such as 4h, 1h30m or 45s, up to ${MOST_HOURS}h.`);
  return duration;
}

export function parseVersion(text: string): string {
  const version = releaseVersionIn(text);
  if (!version) throw new InvalidArgumentError('Give a whole version, such as 4.21.3.');
  return version;
}

export function parseTarget(text: string): string {
  const target = targetIn(text);
  if (target) return target;
  throw new InvalidArgumentError(
    /[/@]/.test(text)
      ? 'Give an image as REPOSITORY@sha256:DIGEST, with all 64 digits, or with its version as the tag.'
      : 'Give a version such as 4.21.3 or 4.22, or a release image.',
  );
}

export function parseNamespace(text: string): string {
  if (!/^[a-z0-9-]{1,63}$/.test(text)) throw new InvalidArgumentError('Give the name of one namespace.');
  if (isPlatformNamespace(text))
    throw new InvalidArgumentError("Findings in the platform's namespaces are listed as cluster-wide.");
  return text;
}

/** The option may be repeated. */
export const parseIds = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text
    .split(',')
    .map((id) => id.trim())
    .filter(Boolean),
];
