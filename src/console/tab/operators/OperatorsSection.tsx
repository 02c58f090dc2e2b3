import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { FoldedSection } from '../FoldedSection';
import { isUnderWay, StageLine } from '../StageLine';
import { Status } from '../Status';
import { useTranslate } from '../useTranslate';
import { needsAttention, OperatorTable } from './OperatorTable';

export function OperatorsSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { operators, stages } = assessment;
  if (operators.length === 0) return null;
  const stage = stages.find(({ id }) => id === 'operators');
  // Reboots make operators unhealthy for minutes, so during an update only those in a finding count.
  const troubled = operators.filter((row) => (stage ? row.blame : needsAttention(row)));
  const summary = (
    <>
      {stage && <StageLine state={stage.state} count={stage.count} />}
      {troubled.length > 0 ? (
        <Status
          tone="warning"
          text={t('{{count}} need attention', {
            count: troubled.length,
            defaultValue_one: '{{count}} needs attention',
          })}
        />
      ) : (
        !stage && (
          <Status
            tone="done"
            text={t('{{count}} are healthy', {
              count: operators.length,
              defaultValue_one: '{{count}} is healthy',
            })}
          />
        )
      )}
    </>
  );
  return (
    <FoldedSection
      id="operator"
      title={t('Cluster Operators')}
      summary={summary}
      isCurrent={stage !== undefined && isUnderWay(stage.state)}
    >
      {() => <OperatorTable operators={operators} />}
    </FoldedSection>
  );
}
