import { Button, EmptyState, EmptyStateBody } from '@patternfly/react-core';
import { SearchIcon } from '@patternfly/react-icons';
import { Table } from '@patternfly/react-table';
import * as React from 'react';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { type Choice, ChoiceFilter, TextFilter } from './Filters';
import { Header } from './Header';
import { Pager } from './Pager';
import { type Named, Row } from './Row';
import { type Column, sortOf } from './column';
import { pageOf, sortedRows } from './table-rows';
import { useFilterText } from './useFilterText';
import './tables.css';

const USUAL_PER_PAGE = 10;

interface DataTableProps<T> {
  /** Starts the name of each of its URL parameters. */
  table: string;
  label: string;
  /** In the order to show until a column is chosen. */
  rows: readonly T[];
  columns: readonly Column<T>[];
  search?: { label: string; textOf: (row: T) => string };
  choices?: readonly Choice<T>[];
}

/** Brings the table into view when a link sets its parameters, but not when its own controls do. */
function useScrollToLinked(choices: string): React.RefObject<HTMLDivElement> {
  const table = React.useRef<HTMLDivElement>(null);
  React.useEffect(() => {
    if (choices && !table.current?.contains(document.activeElement)) table.current?.scrollIntoView();
  }, [choices]);
  return table;
}

/** A table that filters, sorts and pages, with all three in the URL. */
export function DataTable<T extends Named>({
  table,
  label,
  rows,
  columns,
  search,
  choices = [],
}: DataTableProps<T>): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const element = useScrollToLinked(view.choicesIn(table));
  const [text, setText] = useFilterText(table);

  const needle = search ? text.trim().toLowerCase() : '';
  const chosen = choices.flatMap(({ param, matches }) => {
    const value = view.get(param);
    return value ? [(row: T) => matches(row, value)] : [];
  });
  const textOf = needle ? search?.textOf : undefined;
  // Made once for these rows, not at every key.
  const texts = React.useMemo(() => textOf && rows.map((row) => textOf(row).toLowerCase()), [rows, textOf]);
  const matching = rows.filter(
    (row, at) => (!texts || texts[at]?.includes(needle)) && chosen.every((test) => test(row)),
  );
  const { index, descending } = sortOf(columns, view.get(`${table}Sort`));
  const sortKey = columns[index]?.sortKey;
  const sorted = sortKey ? sortedRows(matching, sortKey, descending) : matching;
  const { page, perPage } = pageOf(
    sorted.length,
    view.get(`${table}Page`),
    view.get(`${table}PerPage`),
    USUAL_PER_PAGE,
  );

  const clearFilters = (): void => {
    setText('');
    view.set(
      Object.fromEntries(
        [`${table}Filter`, ...choices.map(({ param }) => param)].map((param) => [param, undefined]),
      ),
    );
  };

  return (
    <div ref={element} className="update-status-plugin-table" data-test={`${table}-table`}>
      <div className="update-status-plugin-row update-status-plugin-row--spread">
        <div className="update-status-plugin-row">
          {search && <TextFilter label={search.label} text={text} onChange={setText} />}
          {choices.map((choice) => (
            <ChoiceFilter key={choice.param} table={table} choice={choice} />
          ))}
        </div>
        {rows.length > Math.min(perPage, USUAL_PER_PAGE) && (
          <Pager table={table} label={label} count={sorted.length} page={page} perPage={perPage} />
        )}
      </div>
      <div className="update-status-plugin-scroll">
        <Table variant="compact" className="update-status-plugin-table__grid" aria-label={label}>
          <Header
            table={table}
            columns={columns.map(({ id, title, sortKey }) => ({
              id,
              title,
              isSortable: sortKey !== undefined,
            }))}
          />
          {sorted.slice((page - 1) * perPage, page * perPage).map((row) => (
            <Row key={row.name} table={table} row={row} columns={columns} />
          ))}
        </Table>
      </div>
      {sorted.length === 0 && (
        <EmptyState variant="sm" headingLevel="h3" icon={SearchIcon} titleText={t('Nothing matches')}>
          <EmptyStateBody>
            <Button variant="link" isInline onClick={clearFilters}>
              {t('Clear all filters')}
            </Button>
          </EmptyStateBody>
        </EmptyState>
      )}
    </div>
  );
}
