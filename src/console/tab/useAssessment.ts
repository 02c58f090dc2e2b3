import * as React from 'react';
import { asLastKnown, type Assessment } from '../../assessment/assess';
import type { Focus } from '../../assessment/needed-queries';
import type { Snapshot } from '../../cluster/snapshot';
import type { ClusterView } from '../../watch/cluster-tracker';
import { assessWithMemory } from './assess-with-memory';
import { BaselineContext } from './baseline/kept-baseline';
import { useTranslate } from './useTranslate';
import { useViewState } from './useViewState';

/** An assessment, and the data that it was made from. */
export interface ViewProps {
  assessment: Assessment;
  cluster: ClusterView;
}

/** Undefined until the first answers are in. After that, a source that loads again does not blank the page. */
export function useAssessment(cluster: ClusterView, focus: Focus): Assessment | undefined {
  const { snapshot, now, outage } = cluster;
  const { operator, node, pool } = focus;
  const t = useTranslate();
  const { target, windowMinutes } = useViewState();
  const { baseline } = React.useContext(BaselineContext);
  const lastWhole = React.useRef<{ snapshot: Snapshot; now: number }>();
  const isStale = outage !== null;
  return React.useMemo(() => {
    const options = { t, target, windowMinutes, baseline };
    if (now !== null && !assessWithMemory(snapshot, { ...options, now, isStale }).loading)
      lastWhole.current = { snapshot, now };
    const shown = lastWhole.current;
    const assessment =
      shown &&
      assessWithMemory(shown.snapshot, {
        ...options,
        now: shown.now,
        isStale: true,
        focus: { operator, node, pool },
      });
    return assessment && isStale ? asLastKnown(assessment, t) : assessment;
  }, [snapshot, now, isStale, t, operator, node, pool, target, windowMinutes, baseline]);
}
