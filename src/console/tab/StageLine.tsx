import * as React from 'react';
import { stageStateLabels } from '../../assessment/labels';
import type { StageState } from '../../assessment/stages';
import { STAGE_TONES, Status } from './Status';
import { useTranslate } from './useTranslate';

export function StageLine({
  state,
  count,
}: {
  state: StageState;
  count?: string | undefined;
}): React.ReactElement {
  const t = useTranslate();
  const label = stageStateLabels(t)[state];
  const text = count ? t('{{state}}, {{note}}', { state: label, note: count }) : label;
  return <Status tone={STAGE_TONES[state]} text={text} />;
}

export const isUnderWay = (state: StageState): boolean => state !== 'done' && state !== 'pending';
