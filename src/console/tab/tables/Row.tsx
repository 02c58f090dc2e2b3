import * as React from 'react';
import type { Blame } from '../../../assessment/blame';
import { BlameLine } from '../findings/BlameLine';
import { ClusterText } from '../text/ClusterText';
import type { Column } from './column';

/** Its blame and message stand below the cells, where they are in view however narrow the page is. */
export interface Named {
  name: string;
  blame?: Blame | undefined;
  message?: string;
}

interface RowProps<T> {
  table: string;
  row: T;
  columns: readonly Column<T>[];
}

/** PatternFly's markup without its `Td`, which forces a layout for every cell whenever it renders. */
function Cells<T extends Named>({ table, row, columns }: RowProps<T>): React.ReactElement {
  const { name, blame, message = '' } = row;
  const hasNote = blame !== undefined || message !== '';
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
              <BlameLine blame={blame} />
              <div className="update-status-plugin-subtle">
                <ClusterText text={message} limit={160} />
              </div>
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}

// Each assessment makes its rows anew, and to compare the few on show is cheaper than to keep thousands.
const isUnchanged = (before: RowProps<Named>, after: RowProps<Named>): boolean =>
  before.columns === after.columns &&
  (Object.keys(after.row) as (keyof Named)[]).every((key) => before.row[key] === after.row[key]);

export const Row = React.memo<RowProps<Named>>(Cells, isUnchanged) as typeof Cells;
