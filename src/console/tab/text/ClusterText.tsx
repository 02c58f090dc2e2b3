import { ClipboardCopy } from '@patternfly/react-core';
import * as React from 'react';
import { LinkButton } from '../sections';
import { useTranslate } from '../useTranslate';
import { withWebLinks } from './web-links';

interface ClusterTextProps {
  text: string;
  /** How many characters to show until it is expanded. */
  limit?: number;
}

const CHARACTERS_PER_LINE = 80;

const clamp = (text: string, limit: number): string =>
  text
    .slice(0, limit)
    .split('\n', Math.ceil(limit / CHARACTERS_PER_LINE))
    .join('\n');

/** Text from the cluster. Long text is cut until it is expanded, and nothing in it is read as markup. */
export const ClusterText = React.memo(function ClusterText({ text, limit = 500 }: ClusterTextProps) {
  const t = useTranslate();
  const [isExpanded, setExpanded] = React.useState(false);
  const whole = text.trim();
  const short = clamp(whole, limit);
  const isCut = short.length < whole.length && !isExpanded;
  const runs = withWebLinks(isCut ? short : whole);
  return (
    <span className="update-status-plugin-text">
      {runs.map(({ text: run, href }, index) =>
        // An address that was cut short would lead somewhere else.
        href && !(isCut && index >= runs.length - 2) ? (
          <a
            key={index}
            href={href}
            target="_blank"
            rel="noopener noreferrer"
            className="update-status-plugin-text__link"
          >
            {run}
          </a>
        ) : (
          run
        ),
      )}
      {short.length < whole.length && (
        <>
          {isCut ? '… ' : ' '}
          <LinkButton aria-expanded={isExpanded} onClick={() => setExpanded(!isExpanded)}>
            {isExpanded ? t('Show less') : t('Show more')}
          </LinkButton>
        </>
      )}
    </span>
  );
});

export const Quote = ({ text, testId }: { text: string; testId?: string }): React.ReactElement => (
  <div className="update-status-plugin-quote" data-test={testId}>
    <ClusterText text={text} />
  </div>
);

export const Command = React.memo(function Command({ command }: { command: string }): React.ReactElement {
  const t = useTranslate();
  return (
    <div className="update-status-plugin-command" data-test="command">
      <ClipboardCopy variant="inline-compact" isCode hoverTip={t('Copy command')} clickTip={t('Copied')}>
        {command}
      </ClipboardCopy>
    </div>
  );
});
