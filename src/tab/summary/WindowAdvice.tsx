import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { windowAdvice } from '../../assessment/window-advice';
import { Steps } from '../findings/Steps';
import { Fold } from '../text/More';

export function WindowAdvice({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const advice = windowAdvice(assessment);
  if (!advice) return null;
  return (
    <Fold title={advice.title} testId="window-advice">
      {() => (
        <>
          <div>{advice.detail}</div>
          <Steps steps={advice.steps} />
        </>
      )}
    </Fold>
  );
}
