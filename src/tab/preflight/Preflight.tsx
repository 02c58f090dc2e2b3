import { List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { NextUpdate } from '../../assessment/next-update';
import { FindingList } from '../findings/FindingList';
import { Section } from '../Section';
import { Status, type Tone } from '../Status';
import { useTranslate } from '../useTranslate';

const STATE_TONES: Record<NextUpdate['state'], Tone> = {
  ready: 'done',
  'minor-blocked': 'warning',
  'not-ready': 'warning',
  unknown: 'unknown',
};
const RESULT_TONES = { passed: 'done', found: 'warning', unchecked: 'unknown' } as const;

export function Preflight({ nextUpdate }: { nextUpdate: NextUpdate }): React.ReactElement {
  const t = useTranslate();
  const { state, headline, groups, checks } = nextUpdate;
  const checkText = ({ label, result }: NextUpdate['checks'][number]): string =>
    ({
      passed: label,
      found: t('{{label}}: needs a look', { label }),
      unchecked: t('{{label}}: could not be checked', { label }),
    })[result];
  return (
    <Section title={t('The next update')} testId="readiness">
      <strong data-test="readiness-state" data-state={state}>
        <Status tone={STATE_TONES[state]} text={headline} />
      </strong>
      {groups.map(({ scope, title, findings }) => (
        <Section key={scope} level="h3" title={title} testId={`readiness-${scope}`}>
          <FindingList findings={findings} />
        </Section>
      ))}
      <Section level="h3" title={t('What was checked')}>
        <List isPlain className="update-status-plugin-columns">
          {checks.map((check) => (
            <ListItem key={check.label} data-test="check" data-result={check.result}>
              <Status tone={RESULT_TONES[check.result]} text={checkText(check)} />
            </ListItem>
          ))}
        </List>
      </Section>
    </Section>
  );
}
