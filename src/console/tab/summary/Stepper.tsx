import { ProgressStep, ProgressStepper } from '@patternfly/react-core';
import { InProgressIcon, OutlinedQuestionCircleIcon, PauseIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { stageStateLabels } from '../../../assessment/labels';
import type { StageState, StageStatus } from '../../../assessment/stages';
import { useTranslate } from '../useTranslate';

const LOOKS: Record<
  StageState,
  Pick<React.ComponentProps<typeof ProgressStep>, 'variant' | 'icon' | 'isCurrent'>
> = {
  pending: { variant: 'pending' },
  running: {
    variant: 'info',
    icon: <InProgressIcon className="update-status-plugin-running" />,
    isCurrent: true,
  },
  paused: { variant: 'default', icon: <PauseIcon />, isCurrent: true },
  slow: { variant: 'warning', isCurrent: true },
  stuck: { variant: 'danger', isCurrent: true },
  done: { variant: 'success' },
  unknown: { variant: 'pending', icon: <OutlinedQuestionCircleIcon /> },
};

interface StepProps {
  id: string;
  title: string;
  state: StageState;
  /** Shown after the state. */
  note: string | undefined;
}

export const Step = React.memo(function Step({ id, title, state, note }: StepProps): React.ReactElement {
  const t = useTranslate();
  const stateText = stageStateLabels(t)[state];
  const description = note ? t('{{state}}, {{note}}', { state: stateText, note }) : stateText;
  return (
    <ProgressStep
      {...LOOKS[state]}
      className="update-status-plugin-step"
      id={`update-status-plugin-step-${id}`}
      titleId={`update-status-plugin-step-${id}-title`}
      description={description}
      aria-label={`${title}: ${description}`}
      data-test="step"
      data-step={id}
      data-state={state}
    >
      {title}
    </ProgressStep>
  );
});

export function Stepper({ stages }: { stages: readonly StageStatus[] }): React.ReactElement {
  const t = useTranslate();
  return (
    <ProgressStepper aria-label={t('Stages of the update')} className="update-status-plugin-steps">
      {stages.map(({ id, title, state, count }) => (
        <Step key={id} id={id} title={title} state={state} note={count} />
      ))}
    </ProgressStepper>
  );
}
