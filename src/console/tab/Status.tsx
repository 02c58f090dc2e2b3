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
import type { Blame } from '../../assessment/blame';
import { phaseLabels } from '../../assessment/labels';
import type { NodeRow } from '../../assessment/node-rows';
import type { StageState, StageStatus } from '../../assessment/stages';
import { stageText } from '../../report/overview';
import { useTranslate } from './useTranslate';

export type Tone = 'done' | 'running' | 'waiting' | 'paused' | 'warning' | 'danger' | 'unknown' | 'none';

const LOOKS: Record<Tone, { Glyph: typeof CheckCircleIcon; status?: 'success' | 'warning' | 'danger' }> = {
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

export const isUnderWay = (state: StageState): boolean => state !== 'done' && state !== 'pending';

export function ToneIcon({ tone }: { tone: Tone }): React.ReactElement {
  const { Glyph, status } = LOOKS[tone];
  return (
    <Icon isInline status={status}>
      <Glyph className={tone === 'running' ? 'update-status-plugin-running' : undefined} />
    </Icon>
  );
}

/** An icon with its text, so that no state is shown by colour alone. */
export const Status = React.memo(function Status({ tone, text }: { tone: Tone; text: string }) {
  return (
    <span className="update-status-plugin-status">
      <ToneIcon tone={tone} />
      <span>{text}</span>
    </span>
  );
});

export function StageStatusLine({ state, count }: Pick<StageStatus, 'state' | 'count'>): React.ReactElement {
  return <Status tone={STAGE_TONES[state]} text={stageText(state, count, useTranslate())} />;
}

export function PhaseStatus({ row: { phase, isInFlight, blame } }: { row: NodeRow }): React.ReactElement {
  const tone = isInFlight && phase !== 'failed' && blame ? blame.severity : PHASE_TONES[phase];
  return <Status tone={tone} text={phaseLabels(useTranslate())[phase]} />;
}

export function AttentionCount({ count }: { count: number }): React.ReactElement | null {
  const t = useTranslate();
  const text = t('{{count}} need attention', { count, defaultValue_one: '{{count}} needs attention' });
  return count > 0 ? <Status tone="warning" text={text} /> : null;
}

/** A finding's title, beside an object that it is about. */
export function BlameLine({ blame }: { blame: Blame | undefined }): React.ReactElement | null {
  return blame ? (
    <div data-test="blame">
      <Status tone={blame.severity} text={blame.title} />
    </div>
  ) : null;
}
