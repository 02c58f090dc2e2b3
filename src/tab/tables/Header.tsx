import { Th, Thead, Tr } from '@patternfly/react-table';
import * as React from 'react';
import { useViewState } from '../useViewState';
import { type Column, sortOf } from './column';

interface HeaderProps {
  table: string;
  columns: readonly Column<never>[];
}

function Titles({ table, columns }: HeaderProps): React.ReactElement {
  const view = useViewState();
  const { index, descending } = sortOf(columns, view.get(`${table}Sort`));
  const sortBy = index < 0 ? {} : ({ index, direction: descending ? 'desc' : 'asc' } as const);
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

const titlesOf = ({ columns }: HeaderProps): string => columns.map(({ title }) => title).join();

// The columns are made anew for each assessment, and PatternFly's `Th` forces a layout whenever it renders.
export const Header = React.memo(Titles, (before, after) => titlesOf(before) === titlesOf(after));
