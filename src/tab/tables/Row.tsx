import * as React from 'react';
import type { Finding } from '../../findings/finding';
import { Blame } from '../findings/Blame';
import { ClusterText } from '../text/ClusterText';
import type { Column } from './column';

/** Stands on a line of its own below the cells, where it is in view however narrow the page is. */
export interface Note {
  finding: Finding | undefined;
  message: string;
}

interface RowProps<T> {
  table: string;
  name: string;
  row: T;
  columns: readonly Column<T>[];
  note: Note | undefined;
}

/** PatternFly's markup without its `Td`, which forces a layout for every cell whenever it renders. */
export function Row<T>({ table, name, row, columns, note }: RowProps<T>): React.ReactElement {
  const hasNote = note !== undefined && (note.finding !== undefined || note.message !== '');
  return (
    <tbody className="pf-v6-c-table__tbody" data-test={`${table}-row`} data-name={name}>
      <tr className={hasNote ? 'pf-v6-c-table__tr update-status-plugin-table__noted' : 'pf-v6-c-table__tr'}>
        {columns.map(({ id, title, cell }) => (
          <td key={id} className="pf-v6-c-table__td" data-label={title} data-column={id}>
            {cell(row)}
          </td>
        ))}
      </tr>
      {hasNote && (
        <tr className="pf-v6-c-table__tr">
          <td colSpan={columns.length} className="pf-v6-c-table__td update-status-plugin-table__note">
            <div className="update-status-plugin-table__note-text" data-column="note">
              <Blame finding={note.finding} />
              <div className="update-status-plugin-subtle">
                <ClusterText text={note.message} limit={160} />
              </div>
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}
