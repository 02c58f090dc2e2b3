import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { timelineOf } from '../../update/timeline';
import { Section } from '../Section';
import { PastUpdates } from './PastUpdates';
import { Timeline } from './Timeline';
import './history.css';

export function HistorySection({ assessment }: { assessment: Assessment }): React.ReactElement {
  const { update, estimate, now, t } = assessment;
  const spans = timelineOf(update, estimate, now);
  return (
    <>
      {spans.length > 0 && (
        <Section title={t('Timeline')} testId="timeline">
          <Timeline spans={spans} assessment={assessment} />
        </Section>
      )}
      <PastUpdates version={update.version} />
    </>
  );
}
