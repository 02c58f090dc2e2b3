import { Button, EmptyState, EmptyStateBody } from '@patternfly/react-core';
import { SearchIcon } from '@patternfly/react-icons';
import { Table, Tbody, Td, Th, Thead, Tr } from '@patternfly/react-table';
import * as React from 'react';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { type Choice, ChoiceFilter, TextFilter } from './Filters';
import { Pager } from './Pager';
import { pageOf, sortedRows, type SortKey } from './table-rows';
import { useFilterText } from './useFilterText';

export interface Column<T> {
  /** Its name in the URL. */
  id: string;
  title: string;
  cell: (row: T) => React.ReactNode;
  sortKey?: (row: T) => SortKey;
}

interface DataTableProps<T> {
  /** Starts the name of each of its URL parameters. */
  table: string;
  label: string;
  /** In the order to show until a column is chosen. */
  rows: readonly T[];
  columns: readonly Column<T>[];
  nameOf: (row: T) => string;
  search?: { label: string; textOf: (row: T) => string };
  choices?: readonly Choice<T>[];
  perPage?: number;
}

function Header<T>({ table, columns }: Pick<DataTableProps<T>, 'table' | 'columns'>): React.ReactElement {
  const view = useViewState();
  const sort = view.get(`${table}Sort`) ?? '';
  const index = columns.findIndex(({ id }) => id === sort.replace(/^-/, ''));
  const sortBy = index < 0 ? {} : ({ index, direction: sort.startsWith('-') ? 'desc' : 'asc' } as const);
  return (
    <Thead noWrap>
      <Tr>
        {columns.map(({ id, title, sortKey }, columnIndex) => {
          const onSort = (_event: unknown, _index: number, direction: string): void => {
            view.set({ [`${table}Sort`]: direction === 'desc' ? `-${id}` : id, [`${table}Page`]: undefined });
          };
          return (
            <Th key={id} sort={sortKey && { sortBy, columnIndex, onSort }}>
              {title}
            </Th>
          );
        })}
      </Tr>
    </Thead>
  );
}

/** A table that filters, sorts and pages, with all three in the URL. */
export function DataTable<T>({
  table,
  label,
  rows,
  columns,
  nameOf,
  search,
  choices = [],
  perPage: usualPerPage = 10,
}: DataTableProps<T>): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const [text, setText] = useFilterText(table);

  const needle = search ? text.trim().toLowerCase() : '';
  const chosen = choices.flatMap(({ param, matches }) => {
    const value = view.get(param);
    return value ? [(row: T) => matches(row, value)] : [];
  });
  const matching = rows.filter(
    (row) =>
      chosen.every((test) => test(row)) && (!needle || search?.textOf(row).toLowerCase().includes(needle)),
  );
  const sort = view.get(`${table}Sort`) ?? '';
  const sortKey = columns.find(({ id }) => id === sort.replace(/^-/, ''))?.sortKey;
  const sorted = sortKey ? sortedRows(matching, sortKey, sort.startsWith('-')) : matching;
  const { page, perPage } = pageOf(
    sorted.length,
    view.get(`${table}Page`),
    view.get(`${table}PerPage`),
    usualPerPage,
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
    <div data-test={`${table}-table`}>
      <div className="update-status-plugin-row update-status-plugin-row--spread">
        <div className="update-status-plugin-row">
          {search && <TextFilter label={search.label} text={text} onChange={setText} />}
          {choices.map((choice) => (
            <ChoiceFilter key={choice.param} table={table} choice={choice} />
          ))}
        </div>
        {rows.length > Math.min(perPage, usualPerPage) && (
          <Pager table={table} label={label} count={sorted.length} page={page} perPage={perPage} />
        )}
      </div>
      <div className="update-status-plugin-scroll">
        <Table variant="compact" aria-label={label}>
          <Header table={table} columns={columns} />
          <Tbody>
            {sorted.slice((page - 1) * perPage, page * perPage).map((row) => (
              <Tr key={nameOf(row)} data-test={`${table}-row`} data-name={nameOf(row)}>
                {columns.map(({ id, title, cell }) => (
                  <Td key={id} dataLabel={title} data-column={id}>
                    {cell(row)}
                  </Td>
                ))}
              </Tr>
            ))}
          </Tbody>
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
