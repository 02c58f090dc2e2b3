import * as React from 'react';
import { assess, type Assessment } from '../assessment/assess';
import type { ClusterView } from '../watch/ClusterWatch';
import { useTranslate } from './useTranslate';

/** Undefined until the first answers are in. After that, a source that loads again does not blank the page. */
export function useAssessment({ snapshot, now }: ClusterView): Assessment | undefined {
  const t = useTranslate();
  const fresh = React.useMemo(
    () => (now === null ? undefined : assess(snapshot, now, t)),
    [snapshot, now, t],
  );
  const last = React.useRef<Assessment>();
  const shown = fresh && !fresh.loading ? fresh : last.current;
  React.useEffect(() => {
    last.current = shown;
  });
  return shown;
}
