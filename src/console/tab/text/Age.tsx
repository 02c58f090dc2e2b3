import * as React from 'react';
import { durationText } from '../../../shared/format';
import { isoTime, minutesBetween, type Time } from '../../../shared/time';
import { NowContext } from '../now-context';
import { useTimeFormat } from '../useTimeFormat';
import { useTranslate } from '../useTranslate';

export const NOTHING = '–';

/** How long ago, with the exact moment on hover. */
export function Age({ since }: { since: Time }): React.ReactElement {
  const t = useTranslate();
  const time = useTimeFormat();
  const now = React.useContext(NowContext);
  if (since === undefined) return <>{NOTHING}</>;
  return (
    <time dateTime={isoTime(since)} title={time.full(since)} className="update-status-plugin-unbroken">
      {durationText(minutesBetween(since, now), t)}
    </time>
  );
}
