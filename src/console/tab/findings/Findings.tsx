import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { Section } from '../Section';
import { useTranslate } from '../useTranslate';
import { FindingList } from './FindingList';

export function Findings({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { findings, stage, verdict } = assessment;
  if (findings.length === 0) return null;
  const ahead = findings.filter(({ isAhead }) => isAhead);
  // Before a release is accepted, or while all that is left is paused or unread, the first note is the whole story.
  const isFirstOpen = stage === 'release' || verdict === 'paused' || verdict === 'unknown';
  return (
    <div className="update-status-plugin-stack" data-test="findings">
      <FindingList findings={findings.filter(({ isAhead }) => !isAhead)} isFirstOpen={isFirstOpen} />
      {ahead.length > 0 && (
        <Section title={t('Problems expected later in this update')} testId="ahead">
          <FindingList findings={ahead} />
        </Section>
      )}
    </div>
  );
}
