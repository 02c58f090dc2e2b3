import { Label, List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { Step } from '../../findings/finding';
import { Command } from '../text/Command';
import { UrlLink } from '../text/links';
import { useTranslate } from '../useTranslate';

export function Steps({ steps }: { steps: readonly Step[] }): React.ReactElement | null {
  const t = useTranslate();
  if (steps.length === 0) return null;
  return (
    <List component="ol" aria-label={t('What to do')} data-test="steps">
      {steps.map(({ text, command, url, disruptive }, index) => (
        <ListItem key={index}>
          {disruptive && (
            <>
              <Label isCompact status="warning" variant="outline">
                {t('Disruptive')}
              </Label>{' '}
            </>
          )}
          <UrlLink url={url}>{text}</UrlLink>
          {command && <Command command={command} />}
        </ListItem>
      ))}
    </List>
  );
}
