import { List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { type LaidOutGroup, layOut } from '../../../assessment/finding-parts';
import type { CheckRow, CheckState, NextUpdate } from '../../../assessment/preflight/next-update';
import { Status, toneOf } from '../Status';
import { Steps } from '../findings/Findings';
import { Facts, Fold, Section } from '../sections';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { Group } from './Groups';
import { Question } from './Question';
import './preflight.css';

function CheckList({ checks }: { checks: CheckRow[] }): React.ReactElement {
  return (
    <List isPlain>
      {checks.map(({ id, label, state, result, reason }) => (
        <ListItem key={id} data-test="check" data-state={state}>
          <div className="update-status-plugin-row update-status-plugin-check">
            <Status tone={state === 'failed' ? 'warning' : toneOf(state)} text={result} />
            <span>{label}</span>
            <span className="update-status-plugin-subtle">{reason}</span>
          </div>
        </ListItem>
      ))}
    </List>
  );
}

/** Those that were not made are always in view. The findings tell of those that failed. */
function Checks({ checks, completionSteps }: NextUpdate): React.ReactElement {
  const t = useTranslate();
  const count = (wanted: CheckState): number => checks.filter(({ state }) => state === wanted).length;
  const counts = { failed: count('failed'), passed: count('passed'), skipped: count('not-applicable') };
  const unmade = checks.filter(({ state, reason }) => reason && state !== 'not-applicable');
  return (
    <Section level="h3" title={t('Checks')} testId="checks">
      {unmade.length > 0 && <CheckList checks={unmade} />}
      {completionSteps.length > 0 && (
        <Fold title={t('How to complete the check')} testId="gap-steps">
          <Steps steps={completionSteps} />
        </Fold>
      )}
      <Fold
        title={t('Failed: {{failed}}. Passed: {{passed}}. Not applicable: {{skipped}}.', counts)}
        testId="other-checks"
      >
        <CheckList checks={checks.filter((check) => !unmade.includes(check))} />
      </Fold>
    </Section>
  );
}

interface Props {
  assessment: Assessment;
  nextUpdate: NextUpdate;
}

function Answer({ assessment, nextUpdate }: Props): React.ReactElement {
  const t = useTranslate();
  const { state, isReading, headline, summary, durations } = nextUpdate;
  const groups = layOut(nextUpdate.groups, true, t);
  const show = (group: LaidOutGroup, index: number): React.ReactElement => (
    <Group key={`${group.id}/${index}`} assessment={assessment} group={group} />
  );
  return (
    <div className="update-status-plugin-stack">
      <div className="update-status-plugin-tight-stack">
        <strong aria-live="polite" aria-busy={isReading} data-test="readiness-state" data-state={state}>
          <Status tone={isReading && state !== 'blocked' ? 'waiting' : toneOf(state)} text={headline} />
        </strong>
        {summary && <div data-test="readiness-summary">{summary}</div>}
        {durations.length > 0 && <Facts inRow facts={durations} />}
      </div>
      {groups.filter(({ id }) => id === 'blocking').map(show)}
      <Checks {...nextUpdate} />
      {groups.filter(({ id }) => id !== 'blocking').map(show)}
    </div>
  );
}

export function Preflight(props: Props): React.ReactElement {
  const t = useTranslate();
  // The answer would be to another question than the one that was asked.
  const isMisread = Object.values(useViewState().isMisread).includes(true);
  return (
    <Section title={t('Pre-flight check')} testId="readiness">
      <Question offers={props.nextUpdate.offers} />
      {!isMisread && <Answer {...props} />}
    </Section>
  );
}
