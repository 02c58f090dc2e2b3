import { List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { readinessSentence } from '../../assessment/summary';
import type { Readiness } from '../../findings/readiness/readiness';
import { scopeLabels } from '../../report/labels';
import { Section } from '../Section';
import { Status, type Tone } from '../Status';
import { FindingList } from './FindingList';

const STATE_TONES: Record<Readiness['state'], Tone> = {
  ready: 'done',
  'minor-blocked': 'warning',
  'not-ready': 'warning',
  unknown: 'unknown',
};
const RESULT_TONES = { passed: 'done', found: 'warning', unchecked: 'unknown' } as const;

export function ReadinessSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const { readiness, t } = assessment;
  if (!readiness) return null;
  const checkText = ({ label, result }: Readiness['checks'][number]): string =>
    ({
      passed: label,
      found: t('{{label}}: needs a look', { label }),
      unchecked: t('{{label}}: could not be checked', { label }),
    })[result];
  return (
    <Section title={t('The next update')} testId="readiness">
      <strong data-test="readiness-state" data-state={readiness.state}>
        <Status tone={STATE_TONES[readiness.state]} text={readinessSentence(readiness, t)} />
      </strong>
      {Object.entries(scopeLabels(t)).map(([scope, title]) => {
        const findings = [
          ...(scope === 'note' ? readiness.reminders : []),
          ...readiness.findings.filter((finding) => finding.scope === scope),
        ];
        return (
          findings.length > 0 && (
            <Section key={scope} level="h3" title={title} testId={`readiness-${scope}`}>
              <FindingList findings={findings} assessment={assessment} />
            </Section>
          )
        );
      })}
      <Section level="h3" title={t('What was checked')}>
        <List isPlain className="update-status-plugin-columns">
          {readiness.checks.map((check) => (
            <ListItem key={check.label} data-test="check" data-result={check.result}>
              <Status tone={RESULT_TONES[check.result]} text={checkText(check)} />
            </ListItem>
          ))}
        </List>
      </Section>
    </Section>
  );
}
