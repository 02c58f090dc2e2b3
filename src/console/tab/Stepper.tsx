import { ProgressStep, ProgressStepper, type ProgressStepProps } from '@patternfly/react-core';
import { InProgressIcon, OutlinedQuestionCircleIcon, PauseIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { StageState } from '../../assessment/wording';
import { stageText } from '../../report/facts';
import { isUnderWay } from './Status';
import { useTranslate } from './useTranslate';

const LOOKS: Record<StageState, Pick<ProgressStepProps, 'variant' | 'icon'>> = {
  pending: { variant: 'pending' },
  running: { variant: 'info', icon: <InProgressIcon className="update-status-plugin-running" /> },
  paused: { variant: 'default', icon: <PauseIcon /> },
  slow: { variant: 'warning' },
  stuck: { variant: 'danger' },
  done: { variant: 'success' },
  unknown: { variant: 'pending', icon: <OutlinedQuestionCircleIcon /> },
};

export interface StepProps {
  id: string;
  title: string;
  state: StageState;
  /** Shown after the state. */
  note: string | undefined;
}

const Step = React.memo(function Step({ id, title, state, note }: StepProps): React.ReactElement {
  const description = stageText(state, note, useTranslate());
  return (
    <ProgressStep
      {...LOOKS[state]}
      isCurrent={isUnderWay(state) && state !== 'unknown'}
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

interface StepperProps {
  label: string;
  steps: readonly StepProps[];
  isVertical?: boolean;
  testId?: string;
}

export function Stepper({ label, steps, isVertical, testId }: StepperProps): React.ReactElement {
  return (
    <ProgressStepper
      isVertical={isVertical}
      aria-label={label}
      className="update-status-plugin-steps"
      data-test={testId}
    >
      {steps.map((step) => (
        <Step key={step.id} {...step} />
      ))}
    </ProgressStepper>
  );
}
