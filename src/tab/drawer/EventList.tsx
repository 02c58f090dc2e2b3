import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { eventTime } from '../../cluster/conditions';
import type { Event } from '../../cluster/objects';
import type { Source } from '../../cluster/snapshot';
import { sortedRows } from '../tables/table-rows';
import { Age } from '../text/Age';
import { ClusterText } from '../text/ClusterText';
import { EntryList } from './EntryList';

const MAX_EVENTS = 30;

interface EventListProps {
  title: string;
  sources: readonly Source<Event>[];
  assessment: Assessment;
}

export function EventList({ title, sources, assessment: { now } }: EventListProps): React.ReactElement {
  const newest = sortedRows(
    sources.flatMap(({ items }) => items),
    eventTime,
    true,
  ).slice(0, MAX_EVENTS);
  return (
    <EntryList title={title} testId="events" entries={newest} from={{ kind: 'Event', sources }}>
      {(event) => (
        <>
          <div className="update-status-plugin-row">
            <strong>{event.reason}</strong>
            <span>{event.involvedObject?.name}</span>
            <span className="update-status-plugin-subtle">
              <Age since={eventTime(event)} now={now} />
            </span>
          </div>
          <ClusterText text={event.message ?? ''} limit={240} />
        </>
      )}
    </EntryList>
  );
}
