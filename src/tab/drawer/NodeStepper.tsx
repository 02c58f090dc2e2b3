import { ProgressStepper } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { readNodeDetails } from '../../evidence/focus';
import { type NodeStepId, nodeSteps } from '../../update/node-steps';
import type { NodeStatus } from '../../update/nodes';
import { Step } from '../summary/Stepper';
import { useTimeFormat } from '../useTimeFormat';

export function NodeStepper({
  node,
  isStuck,
  assessment,
}: {
  node: NodeStatus;
  isStuck: boolean;
  assessment: Assessment;
}): React.ReactElement {
  const { update, snapshot, now, t } = assessment;
  const time = useTimeFormat();
  const titles: Record<NodeStepId, string> = {
    cordon: t('Cordon'),
    drain: t('Drain'),
    apply: t('Apply files and OS'),
    reboot: t('Reboot'),
    uncordon: t('Uncordon'),
  };
  return (
    <ProgressStepper isVertical aria-label={t("Steps of the node's update")} data-test="node-steps">
      {nodeSteps(node, update, readNodeDetails(node, { update, snapshot, now }).facts.records).map(
        ({ id, state, startedAt }) => {
          const began =
            startedAt === undefined
              ? t('start time unknown')
              : t('began {{time}}', { time: time.near(startedAt, now) });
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
        },
      )}
    </ProgressStepper>
  );
}
