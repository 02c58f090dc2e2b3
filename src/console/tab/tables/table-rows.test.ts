import { describe, expect, it } from 'vitest';
import { pageOf, sortedRows } from './table-rows';

describe('sortedRows', () => {
  const sorted = (keys: (string | number | undefined)[], descending = false) =>
    sortedRows(keys, (key) => key, descending);

  it('orders names and versions as people count', () => {
    expect(sorted(['worker-10', 'worker-2', 'infra-3'])).toEqual(['infra-3', 'worker-2', 'worker-10']);
    expect(sorted(['4.20.11', '4.9.0', '4.20.8'])).toEqual(['4.9.0', '4.20.8', '4.20.11']);
  });

  it('puts rows with no value last in either direction', () => {
    expect(sorted([undefined, 10, 0, 9.5])).toEqual([0, 9.5, 10, undefined]);
    expect(sorted([undefined, 10, 0, 9.5], true)).toEqual([10, 9.5, 0, undefined]);
  });

  it('keeps the order of ties, and leaves its input alone', () => {
    const rows = Object.freeze(['b2', 'a1', 'b1', 'a2']);
    expect(sortedRows(rows, (row) => row[0], true)).toEqual(['b2', 'b1', 'a1', 'a2']);
  });
});

describe('pageOf', () => {
  it('gives the page that is asked for', () => {
    expect(pageOf(45, '2', '20')).toEqual({ page: 2, perPage: 20 });
  });

  it('stays within the rows that there are, and within 100 a page', () => {
    expect(pageOf(45, '9', undefined)).toEqual({ page: 5, perPage: 10 });
    expect(pageOf(0, '9', undefined).page).toBe(1);
    expect(pageOf(5000, undefined, '5000').perPage).toBe(100);
  });

  it.each(['', '0', '-1', '1.5', '1e3', 'two', '9'.repeat(30)])('ignores %j', (text) => {
    expect(pageOf(45, text, text)).toEqual({ page: 1, perPage: 10 });
  });
});
