import { ClipboardCopy } from '@patternfly/react-core';
import * as React from 'react';
import { webAddress } from '../../../cluster/console-paths';
import { LinkButton } from '../sections';
import { useTranslate } from '../useTranslate';

export interface Run {
  text: string;
  /** Set when the text is a web address. */
  href?: string;
}

/** Malformed addresses count too, since each one throws an error, which is slow. */
const MAX_ADDRESSES = 20;
const ADDRESS = /\bhttps?:\/\/[^\s<>"'`\\、。，（）\p{C}]{1,2000}/gu;
const CLOSING = '.,;:!?)]}';

/** Splits text around its `http:` and `https:` addresses. Nothing else ever becomes a link. */
export function withWebLinks(text: string): Run[] {
  const runs: Run[] = [];
  let done = 0;
  let tried = 0;
  for (const { 0: found, index } of text.matchAll(ADDRESS)) {
    if (++tried > MAX_ADDRESSES) break;
    let end = found.length;
    while (CLOSING.includes(found.charAt(end - 1))) end--;
    const href = webAddress(found.slice(0, end));
    if (!href) continue;
    runs.push({ text: text.slice(done, index) }, { text: found.slice(0, end), href });
    done = index + end;
  }
  return [...runs, { text: text.slice(done) }].filter((run) => run.text);
}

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
