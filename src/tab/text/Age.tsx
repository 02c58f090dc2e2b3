import * as React from 'react';
import { durationText } from '../../cluster/format';
import { isoTime, minutesBetween, type Time } from '../../cluster/time';
import { useTimeFormat } from '../useTimeFormat';
import { useTranslate } from '../useTranslate';

export const NOTHING = '–';

const Duration = React.memo(function Duration({
  since,
  minutes,
}: {
  since: number;
  minutes: number;
}): React.ReactElement {
  const t = useTranslate();
  return (
    <time
      dateTime={isoTime(since)}
      title={useTimeFormat().full(since)}
      className="update-status-plugin-unbroken"
    >
      {durationText(minutes, t)}
    </time>
  );
});

/** How long ago, with the exact moment on hover. */
export function Age({ since, now }: { since: Time; now: number }): React.ReactElement {
  return since === undefined ? (
    <>{NOTHING}</>
  ) : (
    <Duration since={since} minutes={Math.floor(minutesBetween(since, now))} />
  );
}
