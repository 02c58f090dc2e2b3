import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { Comparison } from '../../../assessment/comparison';
import { baselineRefusal } from '../../../assessment/comparison';
import { baselineText, illnessGroups, notComparedFacts } from '../../../report/change-record';
import { Notice } from '../notices';
import { type Fact, Facts, FoldedSection, LinkButton } from '../sections';
import { ResourceLinks } from '../text/links';
import { useClock } from '../time';
import { useTranslate } from '../useTranslate';
import { openBaseline } from './baseline-file';
import { BaselineContext } from './kept-baseline';

function ComparisonFacts({ comparison }: { comparison: Comparison }): React.ReactElement {
  const t = useTranslate();
  const groups = illnessGroups(comparison, t).map(([title, all]): Fact => [
    title,
    all.length > 0 ? <ResourceLinks resources={all.map(({ resource }) => resource)} /> : t('None'),
  ]);
  return <Facts facts={[...groups, ...notComparedFacts(comparison, t)]} />;
}

export function BaselineSection({ assessment }: { assessment: Assessment }): React.ReactElement {
  const { baseline, choose } = React.useContext(BaselineContext);
  const t = useTranslate();
  const clock = useClock();
  const input = React.useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = React.useState<string>();
  // Add-ons and budgets are read only between updates.
  const comparison = assessment.nextUpdate && assessment.comparison;

  async function open({ target }: React.ChangeEvent<HTMLInputElement>): Promise<void> {
    const file = target.files?.[0];
    // Otherwise the same file could not be chosen again.
    target.value = '';
    const result = file && (await openBaseline(file, assessment, t));
    setRefusal(typeof result === 'string' ? result : undefined);
    if (typeof result === 'object') choose?.(result);
  }

  const hint = baseline
    ? (baselineRefusal(baseline, assessment.cluster, assessment.now, t) ??
      t('The comparison appears here when the update has ended.'))
    : t(
        'Download a snapshot before the update and choose it here, to see afterwards what is newly unwell. This browser keeps only a summary of it.',
      );
  return (
    <FoldedSection
      id="baseline"
      title={t('Baseline')}
      summary={baseline ? baselineText(baseline, clock.full, t) : t('None')}
      isCurrent={comparison !== undefined}
    >
      {comparison ? <ComparisonFacts comparison={comparison} /> : <div>{hint}</div>}
      {refusal && <Notice variant="warning" title={refusal} role="alert" data-test="baseline-refusal" />}
      <div className="update-status-plugin-row">
        <input
          ref={input}
          type="file"
          hidden
          onChange={(event) => void open(event)}
          data-test="baseline-file"
        />
        <LinkButton onClick={() => input.current?.click()}>{t('Choose a snapshot')}</LinkButton>
        {baseline && <LinkButton onClick={() => choose?.(undefined)}>{t('Remove the baseline')}</LinkButton>}
      </div>
    </FoldedSection>
  );
}
