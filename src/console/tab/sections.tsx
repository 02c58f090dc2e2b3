import {
  Button,
  type ButtonProps,
  DescriptionList,
  DescriptionListDescription,
  DescriptionListGroup,
  DescriptionListTerm,
  Title,
} from '@patternfly/react-core';
import * as React from 'react';
import { AngleDownIcon, AngleRightIcon } from '@patternfly/react-icons';
import { useTranslate } from './useTranslate';
import { useViewState } from './useViewState';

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

interface SectionProps {
  title: string;
  level?: 'h2' | 'h3';
  testId?: string;
  children: React.ReactNode;
}

export function Section({ title, level = 'h2', testId, children }: SectionProps): React.ReactElement {
  return (
    <section className="update-status-plugin-tight-stack" data-test={testId}>
      <Title headingLevel={level} size={level === 'h2' ? 'lg' : 'md'}>
        {title}
      </Title>
      {children}
    </section>
  );
}

function Toggle({ isOpen, ...props }: ButtonProps & { isOpen: boolean }): React.ReactElement {
  return (
    <LinkButton
      className="update-status-plugin-toggle"
      icon={isOpen ? <AngleDownIcon /> : <AngleRightIcon />}
      aria-expanded={isOpen}
      {...props}
    />
  );
}

/** Renders its children only while open. PatternFly's ExpandableSection is a landmark, and many folds share a name. */
export function Fold({ title, testId, children }: Omit<SectionProps, 'level'>): React.ReactElement {
  const [isOpen, setOpen] = React.useState(false);
  return (
    <div className="update-status-plugin-tight-stack" data-test={testId}>
      <Toggle isOpen={isOpen} onClick={() => setOpen(!isOpen)}>
        {title}
      </Toggle>
      {isOpen && <div className="update-status-plugin-stack">{children}</div>}
    </div>
  );
}

interface FoldedSectionProps {
  /** The prefix of the URL parameters of the section and its table. */
  id: string;
  title: string;
  /** Beside the title, and all that shows while the section is folded. */
  summary: React.ReactNode;
  /** It matters at this stage, so it is open unless the admin folds it. */
  isCurrent: boolean;
  /** Rendered only while it is open. */
  children: React.ReactNode;
}

/** A main section that is one line until it matters or the admin opens it. */
export function FoldedSection(props: FoldedSectionProps): React.ReactElement {
  const { id, title, summary, isCurrent, children } = props;
  const view = useViewState();
  const openParameter = `${id}Open`;
  const choices = view.choicesIn(id);
  // A filter in the URL opens the section, and it stays open when the admin clears that filter.
  const [wasFiltered, setFiltered] = React.useState(false);
  if (choices && !wasFiltered) setFiltered(true);
  const asked = view.get(openParameter);
  const isOpen = asked === 'true' || (asked !== 'false' && (isCurrent || wasFiltered));
  return (
    <section
      className="update-status-plugin-tight-stack update-status-plugin-folded"
      data-test={`${id}-section`}
    >
      <div className="update-status-plugin-row">
        <Title headingLevel="h2" size="lg" className="update-status-plugin-folded__title">
          <Toggle
            isOpen={isOpen}
            data-test={`${id}-toggle`}
            onClick={() => view.set({ [openParameter]: String(!isOpen) })}
          >
            {title}
          </Toggle>
        </Title>
        {summary}
      </div>
      {isOpen && children}
    </section>
  );
}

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
