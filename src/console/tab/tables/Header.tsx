import { Th, Thead, Tr } from '@patternfly/react-table';
import * as React from 'react';
import { useViewState } from '../useViewState';
import { sortOf } from './column';

interface HeaderProps {
  table: string;
  /** Plain data: a column's functions would keep an old assessment alive in here. */
  columns: readonly { id: string; title: string; isSortable: boolean }[];
}

function Titles({ table, columns }: HeaderProps): React.ReactElement {
  const view = useViewState();
  const { index, descending } = sortOf(columns, view.get(`${table}Sort`));
  const sortBy = index < 0 ? {} : ({ index, direction: descending ? 'desc' : 'asc' } as const);
  return (
    <Thead noWrap>
      <Tr>
        {columns.map(({ id, title, isSortable }, columnIndex) => {
          const onSort = (_event: unknown, _index: number, direction: string): void => {
            view.set({ [`${table}Sort`]: direction === 'desc' ? `-${id}` : id, [`${table}Page`]: undefined });
          };
          return (
            <Th key={id} sort={isSortable ? { sortBy, columnIndex, onSort } : undefined}>
              {title}
            </Th>
          );
        })}
      </Tr>
    </Thead>
  );
}

const titlesOf = ({ columns }: HeaderProps): string => columns.map(({ title }) => title).join();

// The list of columns is made anew at each render, and PatternFly's `Th` forces a layout whenever it renders.
export const Header = React.memo(Titles, (before, after) => titlesOf(before) === titlesOf(after));
