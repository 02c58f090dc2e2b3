import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { undoSteps } from '../../../report/change-record';
import { Steps } from '../findings/Findings';
import { Facts, FoldedSection, Section } from '../sections';
import { ClusterText, Quote } from '../text/ClusterText';
import { useTranslate } from '../useTranslate';

/** The last part of the last update's record: what was installed, and what is left to undo. */
export function RecordEnd({ assessment }: { assessment: Assessment }): React.ReactElement {
  const t = useTranslate();
  const { image, acceptedRisks } = assessment.changeRecord ?? {};
  const steps = undoSteps(assessment, t);
  return (
    <div className="update-status-plugin-stack">
      <Facts
        facts={[
          [t('Release image'), image && <ClusterText text={image} />],
          [t('Accepted risks'), acceptedRisks ? <Quote text={acceptedRisks} /> : t('None')],
        ]}
      />
      {steps && (
        <Section level="h3" title={t('Left to undo')} testId="left-to-undo">
          {steps.length > 0 ? <Steps steps={steps} /> : <div>{t('Nothing')}</div>}
        </Section>
      )}
    </div>
  );
}

/** An update whose workers are paused has no more of a record than its end. */
export function PausedRecord({ assessment }: { assessment: Assessment }): React.ReactElement {
  const t = useTranslate();
  return (
    <FoldedSection id="record" title={t('Change record')} summary={assessment.route} isCurrent>
      <RecordEnd assessment={assessment} />
    </FoldedSection>
  );
}
