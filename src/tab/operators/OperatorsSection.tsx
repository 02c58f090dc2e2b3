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
      {stage ? (
        <StageLine state={stage.state} count={stage.count} />
      ) : (
        t('{{count}} cluster Operators', {
          count: operators.length,
          defaultValue_one: '{{count}} cluster Operator',
        })
      )}
      {troubled.length > 0 && (
        <Status
          tone={troubled.some(({ blame }) => blame) ? 'warning' : 'unknown'}
          text={t('{{count}} are not healthy', {
            count: troubled.length,
            defaultValue_one: '{{count}} is not healthy',
          })}
        />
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
