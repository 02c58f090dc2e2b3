import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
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
  const troubled = operators.filter(needsAttention);
  const summary = (
    <>
      {stage && <StageLine state={stage.state} count={stage.count} />}
      {troubled.length > 0 ? (
        <Status
          tone={troubled.some(({ blame }) => blame) || !stage ? 'warning' : 'unknown'}
          text={t('{{count}} are not healthy', {
            count: troubled.length,
            defaultValue_one: '{{count}} is not healthy',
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
