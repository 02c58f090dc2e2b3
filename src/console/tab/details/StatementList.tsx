import * as React from 'react';
import type { Statement } from '../../../assessment/details/entries';
import { Age } from '../text/Age';
import { ClusterText } from '../text/ClusterText';
import { EntryList, type EntryListProps } from './EntryList';

/** Conditions or events. */
export function StatementList(props: Omit<EntryListProps<Statement>, 'children'>): React.ReactElement {
  return (
    <EntryList {...props}>
      {({ title, subtitle, at, message }) => (
        <>
          <div className="update-status-plugin-row">
            <strong>{title}</strong>
            <span>{subtitle}</span>
            <span className="update-status-plugin-subtle">
              <Age since={at} />
            </span>
          </div>
          <ClusterText text={message} limit={400} />
        </>
      )}
    </EntryList>
  );
}
