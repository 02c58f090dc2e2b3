// PatternFly's table markup, without @patternfly/react-table. Its cells bring 20 kB of popovers, menus and
// lodash, and each forces a layout whenever it renders.
import { ArrowsAltVIcon, LongArrowAltDownIcon, LongArrowAltUpIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { FindingMark } from '../../../assessment/shown-finding';
import type { Translate } from '../../../shared/text';
import type { Time } from '../../../shared/time';
import { FindingLine, type Look, Status } from '../Status';
import { ClusterText } from '../text/ClusterText';
import { DrawerLink } from '../text/links';
import { Age, type Clock, NOTHING } from '../time';
import type { SortKey } from './table-rows';
import './tables.css';

/** The finding and the message go below the cells, where they stay in view on a narrow page. */
export interface TableRow {
  name: string;
  mark?: FindingMark | undefined;
  message?: string;
}

export interface Column<T> {
  /** Its name in the URL. */
  id: string;
  title: string;
  /** By default the cell shows its sort key. */
  cell?: (row: T) => React.ReactNode;
  /** The words of the cell, for the filter, where they are not its sort key. */
  text?: (row: T, clock: Clock) => string | undefined;
  sortKey?: (row: T) => SortKey;
}

/** All the words that a row shows. */
export function rowText<T extends TableRow>(row: T, columns: readonly Column<T>[], clock: Clock): string {
  const cells = columns.map(({ text, sortKey }) => (text ? text(row, clock) : sortKey?.(row)));
  return [...cells, row.mark?.title, row.message].join(' ');
}

export const nameColumn = (kind: 'operator' | 'node', title: string): Column<TableRow> => ({
  id: 'name',
  title,
  sortKey: ({ name }) => name,
  cell: ({ name }) => <DrawerLink to={kind} name={name} />,
});

export const statusCell = <T,>(lookOf: (row: T, t: Translate) => Look, t: Translate): Partial<Column<T>> => ({
  cell: (row) => <Status {...lookOf(row, t)} />,
  text: (row) => lookOf(row, t).text,
});

/** It shows a length of time, so the latest start sorts first. */
export const ageColumn = <T extends { since: Time }>(title: string): Column<T> => ({
  id: 'since',
  title,
  sortKey: ({ since }) => since && -since,
  cell: ({ since }) => <Age since={since} />,
  text: ({ since }, clock) => (since === undefined ? undefined : clock.duration(since)),
});

const SORT_ICONS = { ascending: LongArrowAltUpIcon, descending: LongArrowAltDownIcon };

interface Sorting {
  /** A column's id, after a minus sign for a descending order. */
  sort?: string | undefined;
  onSort?: (sort: string) => void;
}

function Header({ id, title, sortKey, sort, onSort }: Column<never> & Sorting): React.ReactElement {
  if (!sortKey)
    return (
      <th scope="col" className="pf-v6-c-table__th">
        {title}
      </th>
    );
  const direction = sort === id ? 'ascending' : 'descending';
  const isSorted = sort === id || sort === `-${id}`;
  const SortIcon = isSorted ? SORT_ICONS[direction] : ArrowsAltVIcon;
  return (
    <th
      scope="col"
      // Safari gives a clicked button no focus, and DataTable tells its own controls from a link by the focus.
      tabIndex={-1}
      className={`pf-v6-c-table__th pf-v6-c-table__sort${isSorted ? ' pf-m-selected' : ''}`}
      aria-sort={isSorted ? direction : undefined}
    >
      <button
        type="button"
        className="pf-v6-c-table__button"
        onClick={() => onSort?.(sort === id ? `-${id}` : id)}
      >
        <div className="pf-v6-c-table__button-content">
          <span className="pf-v6-c-table__text">{title}</span>
          <span className="pf-v6-c-table__sort-indicator">
            <SortIcon />
          </span>
        </div>
      </button>
    </th>
  );
}

type RowProps<T> = Pick<TableProps<T>, 'table' | 'columns'> & { row: T };

function Cells<T extends TableRow>({ table, row, columns }: RowProps<T>): React.ReactElement {
  const { name, mark, message = '' } = row;
  const hasNote = mark !== undefined || message !== '';
  return (
    <tbody className="pf-v6-c-table__tbody" data-test={`${table}-row`} data-name={name}>
      <tr className={hasNote ? 'pf-v6-c-table__tr update-status-plugin-table__noted' : 'pf-v6-c-table__tr'}>
        {columns.map(({ id, title, cell, sortKey }) => (
          <td key={id} className="pf-v6-c-table__td" data-label={title} data-column={id}>
            {cell ? cell(row) : (sortKey?.(row) ?? NOTHING)}
          </td>
        ))}
      </tr>
      {hasNote && (
        <tr className="pf-v6-c-table__tr">
          <td colSpan={columns.length} className="pf-v6-c-table__td update-status-plugin-table__note">
            <div className="update-status-plugin-table__note-text" data-column="note">
              <FindingLine mark={mark} />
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

// A new assessment may bring new row objects with the same content, so rows are compared by their fields.
const isUnchanged = (before: RowProps<TableRow>, after: RowProps<TableRow>): boolean =>
  before.columns === after.columns &&
  (Object.keys(after.row) as (keyof TableRow)[]).every((key) => before.row[key] === after.row[key]);

const Row = React.memo<RowProps<TableRow>>(Cells, isUnchanged) as typeof Cells;

export interface TableProps<T> extends Sorting {
  /** The prefix of its test ids and URL parameters. */
  table: string;
  label: string;
  rows: readonly T[];
  columns: readonly Column<T>[];
  className: string;
}

export function Table<T extends TableRow>(props: TableProps<T>): React.ReactElement {
  const { table, label, rows, columns, className, ...sorting } = props;
  return (
    <table
      // eslint-disable-next-line jsx-a11y/no-noninteractive-element-to-interactive-role -- as in the console's own tables
      role="grid"
      aria-label={label}
      className={`pf-v6-c-table pf-m-compact ${className}`}
      data-test={table}
    >
      <thead className="pf-v6-c-table__thead pf-m-nowrap">
        <tr className="pf-v6-c-table__tr">
          {columns.map((column) => (
            <Header key={column.id} {...column} {...sorting} />
          ))}
        </tr>
      </thead>
      {rows.map((row) => (
        <Row key={row.name} table={table} row={row} columns={columns} />
      ))}
    </table>
  );
}
