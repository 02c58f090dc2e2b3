import { List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { CheckRow, CheckState, NextUpdate } from '../../../assessment/next-update';
import { Status, type Tone } from '../Status';
import { Steps } from '../findings/Steps';
import { Fold, Section } from '../sections';
import { useTranslate } from '../useTranslate';
import './preflight.css';

const TONES: Record<CheckState, Tone> = {
  passed: 'done',
  failed: 'warning',
  unknown: 'unknown',
  'not-applicable': 'none',
};

function CheckList({ checks }: { checks: CheckRow[] }): React.ReactElement {
  return (
    <List isPlain>
      {checks.map(({ id, label, state, result, reason }) => (
        <ListItem key={id} data-test="check" data-id={id} data-state={state}>
          <div className="update-status-plugin-check">
            <Status tone={TONES[state]} text={result} />
            <span>{label}</span>
            <span className="update-status-plugin-subtle">{reason}</span>
          </div>
        </ListItem>
      ))}
    </List>
  );
}

/** Those that failed or were not made are always in view. */
export function Checks({ checks, gapSteps }: Pick<NextUpdate, 'checks' | 'gapSteps'>): React.ReactElement {
  const t = useTranslate();
  const inState = (...states: CheckState[]): CheckRow[] =>
    checks.filter(({ state }) => states.includes(state));
  const open = inState('failed', 'unknown');
  const counts = { passed: inState('passed').length, skipped: inState('not-applicable').length };
  return (
    <Section level="h3" title={t('Checks')} testId="checks">
      {open.length > 0 && <CheckList checks={open} />}
      {gapSteps.length > 0 && (
        <Fold title={t('How to complete the check')} testId="gap-steps">
          <Steps steps={gapSteps} />
        </Fold>
      )}
      <Fold title={t('Passed: {{passed}}. Not applicable: {{skipped}}.', counts)} testId="other-checks">
        <CheckList checks={inState('passed', 'not-applicable')} />
      </Fold>
    </Section>
  );
}
