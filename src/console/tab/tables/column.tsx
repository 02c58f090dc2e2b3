import * as React from 'react';
import type { Time } from '../../../shared/time';
import { Age } from '../text/Age';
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

/** It shows a length of time, so the latest start sorts first. */
export const ageColumn = <T extends { since: Time }>(title: string): Column<T> => ({
  id: 'since',
  title,
  sortKey: ({ since }) => since && -since,
  cell: ({ since }) => <Age since={since} />,
});
