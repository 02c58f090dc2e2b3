import { UserError } from '../user-error';

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)$/i;

/** `Date.parse` takes 30 February for a day in March. */
const isRealDate = (date: string): boolean =>
  !Number.isNaN(Date.parse(date)) && new Date(date).toISOString().startsWith(date);

/** The zone is required: a guess at it would shift every duration in the report by hours. */
export function parseTime(text: string): number {
  const [, date = '', clock, zone] = TIME.exec(text.trim()) ?? [];
  const time = Date.parse(`${date}T${clock}${zone?.toUpperCase()}`);
  if (Number.isNaN(time) || !isRealDate(date))
    throw new UserError(`--now takes a date, a time and a zone, such as 2026-03-10T12:00:00Z, not "${text}"`);
  return time;
}
