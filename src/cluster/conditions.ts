import { parseTime, type Time } from '../shared/time';
import type { Condition, Event } from './objects';

type WithConditions = { status?: { conditions?: Condition[] | null } } | undefined;

export const conditionsOf = (object: WithConditions): Condition[] => object?.status?.conditions ?? [];

export const conditionOf = (object: WithConditions, type: string): Condition | undefined =>
  conditionsOf(object).find((condition) => condition.type === type);

/** The condition, only if it has that status. */
export function conditionIf(object: WithConditions, type: string, status: string): Condition | undefined {
  const condition = conditionOf(object, type);
  return condition?.status === status ? condition : undefined;
}

export const changedAt = (condition: Condition | undefined): Time => parseTime(condition?.lastTransitionTime);

/** When the condition took that status, if it has it now. */
export const changedTo = (object: WithConditions, type: string, status: string): Time =>
  changedAt(conditionIf(object, type, status));

/** When it last happened. The scheduler, among others, records a repeat only in `series`. */
export const eventTime = (event: Event): Time =>
  parseTime(
    event.series?.lastObservedTime ??
      event.lastTimestamp ??
      event.eventTime ??
      event.metadata.creationTimestamp,
  );

/** The cluster's own words, for showing as evidence. */
export function conditionText(condition: Condition | undefined): string {
  if (!condition) return '';
  const { type, status, reason, message } = condition;
  return `${type}=${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : ''}`;
}
