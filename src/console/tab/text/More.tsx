import { Button, ExpandableSection } from '@patternfly/react-core';
import * as React from 'react';
import { useTranslate } from '../useTranslate';

/** The first `limit` items, and a button for the rest where there is a rest. */
export function useFirst<T>(
  items: readonly T[],
  limit: number,
): [shown: readonly T[], toggle: React.ReactNode] {
  const t = useTranslate();
  const [isExpanded, setExpanded] = React.useState(false);
  if (items.length <= limit) return [items, null];
  const toggle = (
    <Button
      variant="link"
      isInline
      aria-expanded={isExpanded}
      data-test="show-all"
      onClick={() => {
        setExpanded(!isExpanded);
      }}
    >
      {isExpanded ? t('Show fewer') : t('Show {{more}} more', { more: items.length - limit })}
    </Button>
  );
  return [isExpanded ? items : items.slice(0, limit), toggle];
}

interface FoldProps {
  title: string;
  testId?: string;
  /** Called only while the fold is open, so that a closed one costs nothing. */
  children: () => React.ReactNode;
}

export function Fold({ title, testId, children }: FoldProps): React.ReactElement {
  const [isExpanded, setExpanded] = React.useState(false);
  return (
    <ExpandableSection
      toggleContent={<span className="update-status-plugin-fold-title">{title}</span>}
      isExpanded={isExpanded}
      onToggle={(_event, expanded) => {
        setExpanded(expanded);
      }}
      data-test={testId}
    >
      {isExpanded && <div className="update-status-plugin-stack">{children()}</div>}
    </ExpandableSection>
  );
}
