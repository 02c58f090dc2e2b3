import {
  DescriptionList,
  DescriptionListDescription,
  DescriptionListGroup,
  DescriptionListTerm,
} from '@patternfly/react-core';
import * as React from 'react';

/** One with no value is left out. */
export type Fact = [term: string, value: React.ReactNode, testId?: string];

export function Facts({ facts, inRow }: { facts: Fact[]; inRow?: boolean }): React.ReactElement {
  return (
    <DescriptionList
      isCompact
      isHorizontal={!inRow}
      className={inRow ? 'update-status-plugin-facts' : undefined}
    >
      {facts
        .filter(([, value]) => value)
        .map(([term, value, testId]) => (
          <DescriptionListGroup key={term}>
            <DescriptionListTerm>{term}</DescriptionListTerm>
            <DescriptionListDescription data-test={testId}>{value}</DescriptionListDescription>
          </DescriptionListGroup>
        ))}
    </DescriptionList>
  );
}
