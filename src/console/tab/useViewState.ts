// Up to 4.21 the console remounts the tab after an outage, so all that the admin chose lives in the URL.
import * as React from 'react';
import { useLocation, useNavigate } from 'react-router-dom-v5-compat';
import type { Focus } from '../../assessment/needed-queries';
import { targetIn } from '../../cluster/versions';
import { TAB_PATH } from '../../shared/tab-path';
import { durationIn, MINUTE } from '../../shared/time';

/** An empty or undefined value removes the parameter. */
export type ViewChanges = Record<string, string | undefined>;

export type DrawerKind = 'operator' | 'node';

export const drawerChanges = (kind: DrawerKind, name: string): ViewChanges => ({
  operator: '',
  node: '',
  [kind]: name,
});

export interface ViewState {
  /** The version or image for the pre-flight check, if the `to` parameter is a valid one. */
  target: string | undefined;
  /** The maintenance window for that check, if the `window` parameter is a valid one. */
  windowMinutes: number | undefined;
  /** Whether `to` or `window` has a value that cannot be read. */
  isMisread: Record<'to' | 'window', boolean>;
  /** The operator or node in the drawer. */
  focus: Focus;
  get: (key: string) => string | undefined;
  /** A table's filters, order and page, as one text that is empty when none is chosen. */
  choicesIn: (table: string) => string;
  /** A link to a table starts from these changes, so that no earlier filter, page or fold hides its rows. */
  allRowsOf: (table: string) => ViewChanges;
  /** Includes the path, because the console leaves the page when it is given only a query. */
  pathWith: (changes: ViewChanges) => string;
  set: (changes: ViewChanges) => void;
  /** Sets a table's filter, order or page size, and returns to its first page. */
  choose: (table: string, key: string, value: string) => void;
  /** Like `set`, but the browser's Back button undoes it. */
  go: (changes: ViewChanges) => void;
}

export function useViewState(): ViewState {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  return React.useMemo(() => {
    const current = new URLSearchParams(search);
    const get = (key: string): string | undefined => current.get(key) ?? undefined;
    // From another page of the console, such as a node's Update tab, a change leads to this tab.
    const path = pathname.endsWith('/update-status') ? pathname : TAB_PATH;
    const pathWith = (changes: ViewChanges): string => {
      const next = new URLSearchParams(current);
      for (const [key, value] of Object.entries(changes)) {
        if (value) next.set(key, value);
        else next.delete(key);
      }
      const query = next.toString();
      return query ? `${path}?${query}` : path;
    };
    const set = (changes: ViewChanges): void => navigate(pathWith(changes), { replace: true });
    const duration = durationIn(get('window') ?? '');
    const parametersOf = (table: string): [string, string][] =>
      [...current].filter(([key]) => key.startsWith(table) && key !== table);
    const target = targetIn(get('to') ?? '');
    return {
      windowMinutes: duration && duration / MINUTE,
      target,
      isMisread: { to: Boolean(get('to')) && !target, window: Boolean(get('window')) && !duration },
      focus: { operator: get('operator'), node: get('node') },
      get,
      choicesIn: (table) => String(parametersOf(table).filter(([key]) => key !== `${table}Open`)),
      allRowsOf: (table) =>
        Object.fromEntries(
          parametersOf(table).map(([key, value]) => [key, /(Sort|PerPage)$/.test(key) ? value : '']),
        ),
      pathWith,
      go: (changes) => navigate(pathWith(changes)),
      set,
      choose: (table, key, value) => set({ [key]: value, [`${table}Page`]: '' }),
    };
  }, [pathname, search, navigate]);
}
