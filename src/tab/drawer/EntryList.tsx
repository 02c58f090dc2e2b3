import { List, ListItem, Skeleton } from '@patternfly/react-core';
import * as React from 'react';
import type { Kind } from '../../cluster/kinds';
import type { Source } from '../../cluster/snapshot';
import { gapsIn } from '../../evidence/reader';
import { gapSentence } from '../../findings/phrases';
import { Section } from '../Section';
import { useFirst } from '../text/More';
import { useTranslate } from '../useTranslate';

const ENTRIES_SHOWN = 6;

interface EntryListProps<T> {
  title: string;
  testId: string;
  entries: readonly T[];
  /** Where the entries come from, so that an empty list is never taken for "none" when it means "unread". */
  from?: { kind: string; sources: readonly Source<unknown>[] };
  children: (entry: T) => React.ReactNode;
}

export function EntryList<T>({
  title,
  testId,
  entries,
  from,
  children,
}: EntryListProps<T>): React.ReactElement {
  const t = useTranslate();
  const [shown, toggle] = useFirst(entries, ENTRIES_SHOWN);
  const note = from?.sources
    .map((source) =>
      source.state === 'loading'
        ? undefined
        : gapSentence(gapsIn({ ...source, query: { kind: from.kind as Kind } }), t),
    )
    .find(Boolean);
  const isLoading = from?.sources.some(({ state }) => state === 'loading') === true;
  return (
    <Section level="h3" title={title} testId={testId}>
      {entries.length > 0 && (
        <List isPlain isBordered>
          {shown.map((entry, index) => (
            <ListItem key={index}>{children(entry)}</ListItem>
          ))}
        </List>
      )}
      {toggle && <div>{toggle}</div>}
      {isLoading && entries.length === 0 && <Skeleton screenreaderText={t('Reading the cluster')} />}
      {(note ?? (!isLoading && entries.length === 0)) && (
        <div className="update-status-plugin-subtle">{note ?? t('None')}</div>
      )}
    </Section>
  );
}
