import * as React from 'react';
import type { WindowAdvice } from '../../../assessment/window-advice';
import { Steps } from '../findings/Steps';
import { Fold } from '../text/More';

export function ClosingWindow({ advice }: { advice: WindowAdvice }): React.ReactElement {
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
