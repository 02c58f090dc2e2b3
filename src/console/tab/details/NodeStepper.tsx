import { ProgressStepper } from '@patternfly/react-core';
import * as React from 'react';
import type { NodeStepId } from '../../../assessment/assess';
import type { NodeDetails } from '../../../assessment/details/node-details';
import { Step } from '../summary/Stepper';
import { useTimeFormat } from '../useTimeFormat';
import { useTranslate } from '../useTranslate';

export function NodeStepper({
  steps,
  isStuck,
}: {
  steps: NodeDetails['steps'];
  isStuck: boolean;
}): React.ReactElement {
  const t = useTranslate();
  const time = useTimeFormat();
  const titles: Record<NodeStepId, string> = {
    cordon: t('Cordon'),
    drain: t('Drain'),
    apply: t('Apply files and OS'),
    reboot: t('Reboot'),
    uncordon: t('Uncordon'),
  };
  return (
    <ProgressStepper
      isVertical
      className="update-status-plugin-steps"
      aria-label={t("Steps of the node's update")}
      data-test="node-steps"
    >
      {steps.map(({ id, state, startedAt }) => {
        const began =
          startedAt === undefined
            ? t('start time unknown')
            : t('began {{time}}', { time: time.near(startedAt) });
        const shown = state === 'failed' || (state === 'running' && isStuck) ? 'stuck' : state;
        return (
          <Step
            key={id}
            id={id}
            title={titles[id]}
            state={shown}
            note={state === 'pending' ? undefined : began}
          />
        );
      })}
    </ProgressStepper>
  );
}
