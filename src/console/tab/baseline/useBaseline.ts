import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { BASELINE, type Baseline } from '../../../assessment/baseline';
import { baselineRefusal, compare } from '../../../assessment/comparison';
import type { ClusterView } from '../../../watch/cluster-tracker';
import { stored } from '../../common/stored';
import { useTranslate } from '../useTranslate';

const kept = stored('baseline', BASELINE);

export interface BaselineChoice {
  baseline: Baseline | undefined;
  choose: (baseline: Baseline | undefined) => void;
}

/** The baseline that this browser keeps, and the assessment with the comparison in it. */
export function useBaseline(
  assessment: Assessment | undefined,
  { snapshot }: ClusterView,
): [Assessment | undefined, BaselineChoice] {
  const t = useTranslate();
  const [saved, setSaved] = React.useState(kept.read);
  const baseline =
    saved && assessment && !baselineRefusal(saved, assessment.cluster, assessment.now, t) ? saved : undefined;
  const choice = React.useMemo<BaselineChoice>(
    () => ({
      baseline,
      choose(chosen) {
        kept.write(chosen);
        setSaved(chosen);
      },
    }),
    [baseline],
  );
  const compared = React.useMemo(
    () =>
      // Add-ons and budgets are read only for the check of the next update.
      baseline && assessment?.nextUpdate
        ? { ...assessment, comparison: compare(baseline, snapshot, assessment.now) }
        : assessment,
    [assessment, baseline, snapshot],
  );
  return [compared, choice];
}
