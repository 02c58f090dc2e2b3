import { Button, TextInputGroup, TextInputGroupMain, TextInputGroupUtilities } from '@patternfly/react-core';
import { AngleLeftIcon, AngleRightIcon, SearchIcon, TimesIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { Select } from '../Select';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { PAGE_SIZES } from './table-rows';

const URL_DELAY_MS = 250;

/** The filter box answers each key at once. The URL follows after a pause, since changing it renders the whole console. */
export function useFilterText(table: string): [text: string, setText: (text: string) => void] {
  const view = useViewState();
  const inUrl = view.get(`${table}Filter`) ?? '';
  const [typed, setTyped] = React.useState<string>();

  // Once the URL has caught up, it is the source again.
  if (typed === inUrl) setTyped(undefined);
  React.useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(() => view.choose(table, `${table}Filter`, typed), URL_DELAY_MS);
    return () => clearTimeout(timer);
  }, [typed, table, view]);

  return [typed ?? inUrl, setTyped];
}

interface TextProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

/** The parts of PatternFly's SearchInput, without the advanced search form that it would add to the bundle. */
export const TextFilter = React.memo(function TextFilter({ label, text, onChange }: TextProps) {
  const t = useTranslate();
  const input = React.useRef<HTMLInputElement>(null);
  const clear = (): void => {
    onChange('');
    input.current?.focus();
  };
  return (
    <div className="update-status-plugin-filter" data-test="text-filter">
      <TextInputGroup>
        <TextInputGroupMain
          ref={input}
          icon={<SearchIcon />}
          aria-label={label}
          placeholder={label}
          value={text}
          onChange={(_event, value) => onChange(value)}
        />
        {text && (
          <TextInputGroupUtilities>
            <Button variant="plain" icon={<TimesIcon />} aria-label={t('Clear the filter')} onClick={clear} />
          </TextInputGroupUtilities>
        )}
      </TextInputGroup>
    </div>
  );
});

interface PagerProps {
  table: string;
  label: string;
  count: number;
  page: number;
  perPage: number;
}

/** PatternFly's Pagination would add its menus to the bundle, and its buttons lose the focus at either end. */
export const Pager = React.memo(function Pager({ table, label, count, page, perPage }: PagerProps) {
  const t = useTranslate();
  const view = useViewState();
  const range = t('{{first}} to {{last}} of {{total}}', {
    first: Math.min(count, (page - 1) * perPage + 1),
    last: Math.min(count, page * perPage),
    total: count,
  });
  const sizes = PAGE_SIZES.includes(perPage) ? PAGE_SIZES : [perPage, ...PAGE_SIZES];
  const turnTo = (next: number, name: string, icon: React.ReactNode): React.ReactElement => (
    <Button
      variant="plain"
      icon={icon}
      aria-label={name}
      isAriaDisabled={next < 1 || (next - 1) * perPage >= count}
      onClick={() => view.set({ [`${table}Page`]: String(next) })}
    />
  );
  return (
    <nav className="update-status-plugin-row" aria-label={t('Pages of {{label}}', { label })}>
      <Select
        aria-label={t('Rows per page')}
        data-test="per-page"
        value={perPage}
        options={sizes.map((size) => [String(size), t('{{size}} per page', { size })])}
        onChange={(size) => view.choose(table, `${table}PerPage`, size)}
      />
      <div className="update-status-plugin-unbroken">
        {range} {turnTo(page - 1, t('Previous page'), <AngleLeftIcon />)}
        {turnTo(page + 1, t('Next page'), <AngleRightIcon />)}
      </div>
    </nav>
  );
});
