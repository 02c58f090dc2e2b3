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

interface StepperProps {
  label: string;
  steps: readonly StepProps[];
  isVertical?: boolean;
  testId?: string;
}

export function Stepper({ label, steps, isVertical, testId }: StepperProps): React.ReactElement {
  const t = useTranslate();
  return (
    <ProgressStepper
      isVertical={isVertical}
      aria-label={label}
      className="update-status-plugin-steps"
      data-test={testId}
    >
      {steps.map(({ id, title, state, note }) => (
        <ProgressStep
          key={id}
          {...LOOKS[state]}
          isCurrent={isUnderWay(state) && state !== 'unknown'}
          className="update-status-plugin-step"
          id={`update-status-plugin-step-${id}`}
          titleId={`update-status-plugin-step-${id}-title`}
          description={stageText(state, note, t)}
          aria-label={`${title}: ${stageText(state, note, t)}`}
          data-test="step"
          data-step={id}
          data-state={state}
        >
          {title}
        </ProgressStep>
      ))}
    </ProgressStepper>
  );
}
