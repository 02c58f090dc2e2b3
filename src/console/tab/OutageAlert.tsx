import { Alert } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import type { Outage } from '../../cluster/origin';
import { durationText, sentences } from '../../shared/format';
import { MINUTE } from '../../shared/time';
import type { Translate } from '../../shared/translate';
import { dataOrigin } from '../../watch/server-flags';
import { useTranslate } from './useTranslate';

export const outageTitle = ({ cause }: Outage, t: Translate): string =>
  cause === 'unreachable' ? t('The cluster is not answering') : t('Live updates have stopped arriving');

function ageText(ageMs: number, t: Translate): string {
  if (ageMs >= 2 * MINUTE) return durationText(ageMs / MINUTE, t);
  return t('{{count}} seconds', { count: Math.round(ageMs / 1000), defaultValue_one: '{{count}} second' });
}

export function OutageAlert({
  outage,
  assessment,
}: {
  outage: Outage;
  assessment: Assessment | undefined;
}): React.ReactElement {
  const t = useTranslate();
  const isExpected = assessment?.topology === 'single-node' && assessment.stage !== 'none';
  return (
    <div className="update-status-plugin-outage">
      <Alert
        isInline
        variant={isExpected ? 'info' : 'warning'}
        variantLabel={isExpected ? t('Info') : t('Warning')}
        component="p"
        title={outageTitle(outage, t)}
        data-test="outage"
      >
        {sentences(
          assessment && t('What you see is {{age}} old.', { age: ageText(outage.ageMs, t) }),
          isExpected &&
            t('On a single node this is expected, while the API server restarts and the node reboots.'),
          dataOrigin().type !== 'dump' && t('The page recovers by itself.'),
        )}
      </Alert>
    </div>
  );
}
