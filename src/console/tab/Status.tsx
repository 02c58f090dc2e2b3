import { Icon } from '@patternfly/react-core';
import {
  CheckCircleIcon,
  ExclamationCircleIcon,
  ExclamationTriangleIcon,
  InProgressIcon,
  MinusCircleIcon,
  OutlinedClockIcon,
  OutlinedQuestionCircleIcon,
  PauseCircleIcon,
} from '@patternfly/react-icons';
import * as React from 'react';
import type { NodePhase } from '../../assessment/assess';
import type { StageState } from '../../assessment/stages';

export type Tone = 'done' | 'running' | 'waiting' | 'paused' | 'warning' | 'danger' | 'unknown' | 'none';

const LOOKS: Record<
  Tone,
  { Glyph: React.ComponentType<{ className?: string }>; status?: 'success' | 'info' | 'warning' | 'danger' }
> = {
  done: { Glyph: CheckCircleIcon, status: 'success' },
  running: { Glyph: InProgressIcon },
  waiting: { Glyph: OutlinedClockIcon },
  paused: { Glyph: PauseCircleIcon },
  warning: { Glyph: ExclamationTriangleIcon, status: 'warning' },
  danger: { Glyph: ExclamationCircleIcon, status: 'danger' },
  unknown: { Glyph: OutlinedQuestionCircleIcon },
  none: { Glyph: MinusCircleIcon },
};

export const PHASE_TONES: Record<NodePhase, Tone> = {
  done: 'done',
  finishing: 'running',
  rebooting: 'running',
  applying: 'running',
  draining: 'running',
  failed: 'danger',
  waiting: 'waiting',
  paused: 'paused',
  unknown: 'unknown',
  unmanaged: 'none',
};

export const STAGE_TONES: Record<StageState, Tone> = {
  pending: 'waiting',
  running: 'running',
  paused: 'paused',
  slow: 'warning',
  stuck: 'danger',
  done: 'done',
  unknown: 'unknown',
};

export function ToneIcon({ tone }: { tone: Tone }): React.ReactElement {
  const { Glyph, status } = LOOKS[tone];
  return (
    <Icon isInline status={status}>
      <Glyph className={tone === 'running' ? 'update-status-plugin-running' : undefined} />
    </Icon>
  );
}

/** An icon never stands alone, so that no state is told by colour. */
export const Status = React.memo(function Status({
  tone,
  text,
}: {
  tone: Tone;
  text: string;
}): React.ReactElement {
  return (
    <span className="update-status-plugin-status">
      <ToneIcon tone={tone} />
      <span>{text}</span>
    </span>
  );
});
