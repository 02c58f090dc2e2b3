import { compareNames } from '../../../shared/ordering';

export type SortKey = string | number | undefined;

/** Rows with no value go last in either direction, and ties keep their order. */
export function sortedRows<T>(rows: readonly T[], keyOf: (row: T) => SortKey, descending: boolean): T[] {
  const compare = (a: SortKey, b: SortKey): number => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === 'number' && typeof b === 'number' ? a - b : compareNames(String(a), String(b));
    return descending ? -order : order;
  };
  return rows
    .map((row) => ({ row, key: keyOf(row) }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ row }) => row);
}

export const USUAL_PER_PAGE = 10;
const MAX_PER_PAGE = 100;
export const PAGE_SIZES = [USUAL_PER_PAGE, 20, 50, MAX_PER_PAGE];

const wholeNumber = (text: string | undefined, fallback: number): number =>
  /^[1-9]\d{0,8}$/.test(text ?? '') ? Number(text) : fallback;

/** The page that a URL asks for, brought within what there is. */
export function pageOf(count: number, page?: string, perPage?: string): { page: number; perPage: number } {
  const size = Math.min(MAX_PER_PAGE, wholeNumber(perPage, USUAL_PER_PAGE));
  return { page: Math.min(wholeNumber(page, 1), Math.max(1, Math.ceil(count / size))), perPage: size };
}
