import { Button, type ButtonProps } from '@patternfly/react-core';
import * as React from 'react';
import { useTranslate } from './useTranslate';

export const LinkButton = (props: ButtonProps): React.ReactElement => (
  <Button variant="link" isInline {...props} />
);

/** The first `limit` items, and a button that shows the rest if there are more. */
export function useFirst<T>(
  items: readonly T[],
  limit: number,
): [shown: readonly T[], toggle: React.ReactNode] {
  const t = useTranslate();
  const [isExpanded, setExpanded] = React.useState(false);
  if (items.length <= limit) return [items, null];
  const toggle = (
    <LinkButton aria-expanded={isExpanded} data-test="show-all" onClick={() => setExpanded(!isExpanded)}>
      {isExpanded ? t('Show fewer') : t('Show {{more}} more', { more: items.length - limit })}
    </LinkButton>
  );
  return [isExpanded ? items : items.slice(0, limit), toggle];
}
