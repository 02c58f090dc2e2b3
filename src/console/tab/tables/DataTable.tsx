import { EmptyState, EmptyStateBody } from '@patternfly/react-core';
import { SearchIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { Select } from '../Select';
import { LinkButton } from '../sections';
import { useClock } from '../time';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { rowText, Table, type TableProps, type TableRow } from './Table';
import { Pager, TextFilter, useFilterText } from './controls';
import { pageOf, sortedRows, USUAL_PER_PAGE } from './table-rows';

/** A choice among values, kept in the URL parameter `param`. */
export interface Choice<T> {
  param: string;
  /** The text for no choice, which also names the control. */
  anyLabel: string;
  options: Record<string, string>;
  /** The options under which a row shows. */
  valuesOf: (row: T) => unknown[];
}

interface DataTableProps<T> extends Pick<TableProps<T>, 'table' | 'label' | 'rows' | 'columns'> {
  /** Without one, there is no filter box. */
  filterLabel?: string;
  choices?: readonly Choice<T>[];
}

/** A table that filters, sorts and pages, with all three in the URL. Rows keep their order until a column is chosen. */
export function DataTable<T extends TableRow>(props: DataTableProps<T>): React.ReactElement {
  const { table, label, rows, columns, filterLabel, choices = [] } = props;
  const t = useTranslate();
  const view = useViewState();
  const [text, setText] = useFilterText(table);

  // Brings the table into view when a link sets its parameters, but not when its own controls do.
  const element = React.useRef<HTMLDivElement>(null);
  const parameters = view.choicesIn(table);
  React.useEffect(() => {
    if (parameters && !element.current?.contains(document.activeElement)) element.current?.scrollIntoView();
  }, [parameters]);

  const words = (filterLabel ? text : '').toLowerCase().match(/\S+/g) ?? [];
  const chosen = choices.map((choice) => {
    // A value that is no option, as from an old link, is no choice.
    const value = Object.keys(choice.options).find((option) => option === view.get(choice.param));
    return { ...choice, value };
  });
  const clock = useClock();
  const isFiltered = words.length > 0;
  // Made once for these rows, not at every key.
  const texts = React.useMemo(
    () => (isFiltered ? rows.map((row) => rowText(row, columns, clock).toLowerCase()) : []),
    [isFiltered, rows, columns, clock],
  );
  const matching = rows
    .filter((_, at) => words.every((word) => texts[at]?.includes(word)))
    .filter((row) => chosen.every(({ value, valuesOf }) => !value || valuesOf(row).includes(value)));
  const sort = view.get(`${table}Sort`);
  const column = columns.find(({ id }) => sort === id || sort === `-${id}`);
  const sorted = column?.sortKey ? sortedRows(matching, column.sortKey, sort !== column.id) : matching;
  const { page, perPage } = pageOf(sorted.length, view.get(`${table}Page`), view.get(`${table}PerPage`));

  const clearFilters = (): void => {
    setText('');
    view.set({ ...view.allRowsOf(table), [`${table}Open`]: view.get(`${table}Open`) });
  };

  return (
    <div
      ref={element}
      className="update-status-plugin-tight-stack update-status-plugin-table"
      data-test={`${table}-table`}
    >
      <div className="update-status-plugin-row update-status-plugin-row--spread">
        <div className="update-status-plugin-row">
          {filterLabel && <TextFilter label={filterLabel} text={text} onChange={setText} />}
          {chosen.map(({ param, anyLabel, options, value = '' }) => (
            <Select
              key={param}
              aria-label={anyLabel}
              data-test={param}
              value={value}
              options={[['', anyLabel], ...Object.entries(options)]}
              onChange={(next) => view.choose(table, param, next)}
            />
          ))}
        </div>
        {rows.length > Math.min(perPage, USUAL_PER_PAGE) && (
          <Pager table={table} label={label} count={sorted.length} page={page} perPage={perPage} />
        )}
      </div>
      <div className="update-status-plugin-scroll">
        <Table
          table={table}
          label={label}
          columns={columns}
          rows={sorted.slice((page - 1) * perPage, page * perPage)}
          className="pf-m-grid-md update-status-plugin-table__grid"
          sort={sort}
          onSort={(next) => view.choose(table, `${table}Sort`, next)}
        />
      </div>
      {sorted.length === 0 && (
        <EmptyState variant="sm" headingLevel="h3" icon={SearchIcon} titleText={t('Nothing matches')}>
          <EmptyStateBody>
            <LinkButton onClick={clearFilters}>{t('Clear all filters')}</LinkButton>
          </EmptyStateBody>
        </EmptyState>
      )}
    </div>
  );
}
