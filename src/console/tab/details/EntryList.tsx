import { List, ListItem, Skeleton } from '@patternfly/react-core';
import * as React from 'react';
import { Section } from '../Section';
import { useFirst } from '../text/More';
import { useTranslate } from '../useTranslate';

const ENTRIES_SHOWN = 6;

export interface EntryListProps<T> {
  title: string;
  testId: string;
  items: readonly T[];
  isLoading?: boolean;
  /** What could not be read. */
  gap?: string | undefined;
  /** What an empty list means, where it is not "None". */
  emptyText?: string;
  children: (item: T) => React.ReactNode;
}

export function EntryList<T>({
  title,
  testId,
  items,
  isLoading,
  gap,
  emptyText,
  children,
}: EntryListProps<T>): React.ReactElement {
  const t = useTranslate();
  const [shown, toggle] = useFirst(items, ENTRIES_SHOWN);
  const note = gap ?? (items.length === 0 && !isLoading && (emptyText ?? t('None')));
  return (
    <Section level="h3" title={title} testId={testId}>
      {items.length > 0 && (
        <List isPlain isBordered>
          {shown.map((item, index) => (
            <ListItem key={index}>{children(item)}</ListItem>
          ))}
        </List>
      )}
      {toggle && <div>{toggle}</div>}
      {isLoading && items.length === 0 && <Skeleton screenreaderText={t('Reading the cluster')} />}
      {note && <div className="update-status-plugin-subtle">{note}</div>}
    </Section>
  );
}
