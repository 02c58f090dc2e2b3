import { changedAt, conditionsOf, eventTime } from '../../cluster/conditions';
import type { ClusterOperator, Event, MachineConfigPool, Node } from '../../cluster/objects';
import type { Gap } from '../../evidence/reader';
import { gapSentence } from '../../findings/phrases';
import type { Time } from '../../shared/time';
import type { Translate } from '../../shared/translate';

/** A list with the state of its sources, so that an empty one is never taken for "none" when it means "unread". */
export interface Entries<T> {
  items: T[];
  isLoading: boolean;
  /** What could not be read. */
  gap: string | undefined;
}

/** A condition or an event. */
export interface Statement {
  title: string;
  subtitle: string | undefined;
  at: Time;
  message: string;
}

const MAX_EVENTS = 30;

export function toEntries<T>(items: T[], gaps: readonly Gap[], t: Translate): Entries<T> {
  const unreadable = gaps.filter(({ state }) => state !== 'loading');
  return { items, isLoading: unreadable.length < gaps.length, gap: gapSentence(unreadable, t) };
}

export const conditionStatements = (object: ClusterOperator | Node | MachineConfigPool): Statement[] =>
  conditionsOf(object).map((condition) => ({
    title: `${condition.type}=${condition.status}`,
    subtitle: condition.reason,
    at: changedAt(condition),
    message: condition.message ?? '',
  }));

/** Newest first. */
export const eventStatements = (events: readonly Event[]): Statement[] =>
  events
    .map((event) => ({
      title: event.reason ?? '',
      subtitle: event.involvedObject?.name,
      at: eventTime(event),
      message: event.message ?? '',
    }))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0))
    .slice(0, MAX_EVENTS);
