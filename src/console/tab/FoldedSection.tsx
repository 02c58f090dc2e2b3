import { Button, Title } from '@patternfly/react-core';
import { AngleDownIcon, AngleRightIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { useViewState } from './useViewState';

interface FoldedSectionProps {
  /** Starts the name of each URL parameter of the section and its table. */
  id: string;
  title: string;
  /** Beside the title, and all that shows while the section is folded. */
  summary: React.ReactNode;
  /** It matters at this stage, so it is open unless the admin folds it. */
  isCurrent: boolean;
  /** Called only while the section is open, so that a folded one costs nothing. */
  children: () => React.ReactNode;
}

/** One line until it matters or is opened. */
export function FoldedSection({
  id,
  title,
  summary,
  isCurrent,
  children,
}: FoldedSectionProps): React.ReactElement {
  const view = useViewState();
  const openParameter = `${id}Open`;
  const choices = view.choicesIn(id);
  // Clearing the last filter must not fold the table under the admin's hands.
  const [wasChosenIn, setChosenIn] = React.useState(false);
  if (choices && !wasChosenIn) setChosenIn(true);
  const isOpen = (view.get(openParameter) ?? String(isCurrent || wasChosenIn)) === 'true';
  return (
    <section className="update-status-plugin-folded" data-test={`${id}-section`}>
      <div className="update-status-plugin-row">
        <Title headingLevel="h2" size="lg" className="update-status-plugin-folded__title">
          <Button
            variant="link"
            isInline
            className="update-status-plugin-folded__toggle"
            icon={isOpen ? <AngleDownIcon /> : <AngleRightIcon />}
            aria-expanded={isOpen}
            data-test={`${id}-toggle`}
            onClick={() => view.set({ [openParameter]: String(!isOpen) })}
          >
            {title}
          </Button>
        </Title>
        {summary}
      </div>
      {isOpen && children()}
    </section>
  );
}
