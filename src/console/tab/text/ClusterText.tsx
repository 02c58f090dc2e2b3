import { Button } from '@patternfly/react-core';
import * as React from 'react';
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

/** Text that may come from the cluster: of any length, and never markup. */
export const ClusterText = React.memo(function ClusterText({
  text,
  limit = 500,
}: ClusterTextProps): React.ReactElement {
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
          <Button
            variant="link"
            isInline
            aria-expanded={isExpanded}
            onClick={() => {
              setExpanded(!isExpanded);
            }}
          >
            {isExpanded ? t('Show less') : t('Show more')}
          </Button>
        </>
      )}
    </span>
  );
});
