import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { ClusterView } from '../../../watch/cluster-tracker';
import { ASSESSED, type AssessedEvent } from '../../common/notify-setting';
import { useTranslate } from '../useTranslate';

/** Hands the tab's assessments to Notify me. */
export function useNotifications(
  assessment: Assessment | undefined,
  { snapshot, outage }: ClusterView,
): void {
  const t = useTranslate();
  React.useEffect(() => {
    // Until all evidence is in, the cause may yet change.
    const isSettled = !outage && [...snapshot.values()].every(({ state }) => state !== 'loading');
    if (!assessment || !isSettled) return;
    const event: AssessedEvent = new CustomEvent(ASSESSED, { detail: { assessment, t } });
    window.dispatchEvent(event);
  }, [assessment, snapshot, outage, t]);
}
