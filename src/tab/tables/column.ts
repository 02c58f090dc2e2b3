import type * as React from 'react';
import type { SortKey } from './table-rows';

export interface Column<T> {
  /** Its name in the URL. */
  id: string;
  title: string;
  cell: (row: T) => React.ReactNode;
  sortKey?: (row: T) => SortKey;
}

/** A `Sort` parameter is a column's id, after a minus sign for a descending order. */
export function sortOf(
  columns: readonly { id: string }[],
  parameter = '',
): { index: number; descending: boolean } {
  const id = parameter.replace(/^-/, '');
  return { index: columns.findIndex((column) => column.id === id), descending: id !== parameter };
}
