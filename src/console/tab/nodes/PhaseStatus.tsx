import * as React from 'react';
import { phaseLabels } from '../../../assessment/labels';
import type { NodeRow } from '../../../assessment/node-rows';
import { PHASE_TONES, Status } from '../Status';
import { useTranslate } from '../useTranslate';

export function PhaseStatus({ row: { phase, isInFlight, blame } }: { row: NodeRow }): React.ReactElement {
  const t = useTranslate();
  const tone = isInFlight && phase !== 'failed' && blame ? blame.severity : PHASE_TONES[phase];
  return <Status tone={tone} text={phaseLabels(t)[phase]} />;
}
