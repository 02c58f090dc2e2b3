import { Pagination } from '@patternfly/react-core';
import * as React from 'react';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';

interface PagerProps {
  table: string;
  label: string;
  count: number;
  page: number;
  perPage: number;
}

export const Pager = React.memo(function Pager({ table, label, count, page, perPage }: PagerProps) {
  const t = useTranslate();
  const view = useViewState();
  const range = t('{{first}} to {{last}} of {{total}}', {
    first: Math.min(count, (page - 1) * perPage + 1),
    last: Math.min(count, page * perPage),
    total: count,
  });
  return (
    <Pagination
      isCompact
      // Otherwise a narrow or zoomed page has the range alone, and no way to the other rows.
      className="pf-m-display-full"
      widgetId={`update-status-plugin-${table}`}
      itemCount={count}
      page={page}
      perPage={perPage}
      toggleTemplate={() => <>{range}</>}
      onSetPage={(_event, next) => view.set({ [`${table}Page`]: String(next) })}
      onPerPageSelect={(_event, size) =>
        view.set({ [`${table}PerPage`]: String(size), [`${table}Page`]: '' })
      }
      titles={{
        paginationAriaLabel: t('Pages of {{label}}', { label }),
        toPreviousPageAriaLabel: t('Previous page'),
        toNextPageAriaLabel: t('Next page'),
        perPageSuffix: t('per page'),
        ofWord: t('of'),
      }}
    />
  );
});
