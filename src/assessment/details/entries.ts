import { missingSentence } from '../../advice/phrases';
import { changedAt, conditionsOf, eventTime } from '../../cluster/conditions';
import type { MachineConfigPool } from '../../cluster/kinds/machines';
import type { ClusterOperator, Event, Node } from '../../cluster/objects';
import type { MissingData } from '../../diagnosis/reader';
import type { Time } from '../../shared/time';
import type { Translate } from '../../shared/translate';

/** A list with the state of its sources, so that an empty one is never taken for "none" when it means "unread". */
export interface Entries<T> {
  items: T[];
  isLoading: boolean;
  /** What could not be read. */
  unreadText: string | undefined;
}

/** A condition or an event. */
export interface Statement {
  title: string;
  subtitle: string | undefined;
  at: Time;
  message: string;
}

const MAX_EVENTS = 30;

export function toEntries<T>(items: T[], missing: readonly MissingData[], t: Translate): Entries<T> {
  const unreadable = missing.filter(({ state }) => state !== 'loading');
  return { items, isLoading: unreadable.length < missing.length, unreadText: missingSentence(unreadable, t) };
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
