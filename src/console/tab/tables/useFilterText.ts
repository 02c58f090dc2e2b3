import * as React from 'react';
import { useViewState } from '../useViewState';

const URL_DELAY_MS = 250;

/** The filter box answers each key at once. The URL follows after a pause, since changing it renders the whole console. */
export function useFilterText(table: string): [text: string, setText: (text: string) => void] {
  const view = useViewState();
  const inUrl = view.get(`${table}Filter`) ?? '';
  const [typed, setTyped] = React.useState<string>();

  React.useEffect(() => {
    if (typed === inUrl) setTyped(undefined);
    if (typed === undefined || typed === inUrl) return undefined;
    const timer = setTimeout(() => {
      view.set({ [`${table}Filter`]: typed, [`${table}Page`]: undefined });
    }, URL_DELAY_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [typed, inUrl, table, view]);

  return [typed ?? inUrl, setTyped];
}
