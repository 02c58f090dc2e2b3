import { Label, List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { Step } from '../../../assessment/assess';
import { splitSteps } from '../../../assessment/finding-parts';
import { Command } from '../text/ClusterText';
import { UrlLink } from '../text/links';
import { useTranslate } from '../useTranslate';

function StepText({ step: { text, command, url, disruptive } }: { step: Step }): React.ReactElement {
  const t = useTranslate();
  return (
    <>
      {disruptive && (
        <>
          <Label isCompact status="warning" variant="outline">
            {t('Disruptive')}
          </Label>{' '}
        </>
      )}
      <UrlLink url={url}>{text}</UrlLink>
      {command && <Command command={command} />}
    </>
  );
}

export function Steps({ steps }: { steps: readonly Step[] }): React.ReactElement {
  const t = useTranslate();
  const { numbered, alternatives } = splitSteps(steps);
  return (
    <>
      {numbered.length > 0 && (
        <List component="ol" aria-label={t('What to do')} data-test="steps">
          {numbered.map((step, index) => (
            <ListItem key={index}>
              <StepText step={step} />
            </ListItem>
          ))}
        </List>
      )}
      {alternatives.map((step, index) => (
        <div key={index} data-test="alternative">
          {/* What undoes a change is part of the same alternative. */}
          {(!step.action || step.action !== alternatives[index - 1]?.action) && (
            <>
              <Label isCompact>{t('Alternative')}</Label>{' '}
            </>
          )}
          <StepText step={step} />
        </div>
      ))}
    </>
  );
}
