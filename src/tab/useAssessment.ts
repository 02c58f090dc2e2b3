import * as React from 'react';
import { assess, type Assessment, type Focus } from '../assessment/assess';
import type { Snapshot } from '../cluster/snapshot';
import type { ClusterView } from '../watch/ClusterWatch';
import { useTranslate } from './useTranslate';

/** Undefined until the first answers are in. After that, a source that loads again does not blank the page. */
export function useAssessment(
  { snapshot, now }: ClusterView,
  { operator, node, pool }: Focus,
): Assessment | undefined {
  const t = useTranslate();
  const lastWhole = React.useRef<{ snapshot: Snapshot; now: number }>();
  return React.useMemo(() => {
    if (now !== null && !assess(snapshot, now, t).loading) lastWhole.current = { snapshot, now };
    const shown = lastWhole.current;
    return shown && assess(shown.snapshot, shown.now, t, { focus: { operator, node, pool } });
  }, [snapshot, now, t, operator, node, pool]);
}
