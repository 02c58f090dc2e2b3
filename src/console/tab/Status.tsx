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
import type { NodeRow, OperatorRow } from '../../assessment/rows';
import type { FindingMark } from '../../assessment/shown-finding';
import type { StageStatus } from '../../assessment/stages';
import { healthLabels, phaseLabels, type StageState, stateLabels } from '../../assessment/wording';
import { stageText } from '../../report/facts';
import type { Translate } from '../../shared/text';
import { useTranslate } from './useTranslate';

// Every state that the page shows, under the tone that gives it its icon and colour.
const STATES = {
  done: ['done', 'updated', 'healthy', 'built', 'passed', 'ready', 'finished', 'idle'],
  running: [
    'running',
    'progressing',
    'updating',
    'building',
    'finishing',
    'rebooting',
    'applying',
    'draining',
  ],
  danger: ['failed', 'danger', 'stuck', 'unavailable'],
  warning: ['warning', 'slow', 'degraded', 'unwell', 'nodes-behind', 'blocked'],
  waiting: ['waiting', 'pending', 'settling'],
  paused: ['paused'],
  unknown: ['unknown', 'unverified', 'incomplete'],
  none: ['unmanaged', 'not-applicable'],
} as const;

export type Tone = keyof typeof STATES;

/** A map of nodes draws its groups in this order. */
export const STATE_ORDER = Object.values(STATES).flat();

export const toneOf = (state: (typeof STATE_ORDER)[number]): Tone =>
  (Object.keys(STATES) as Tone[]).find((tone) => STATES[tone].some((each) => each === state)) ?? 'unknown';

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

export const barVariant = (tone: Tone): (typeof LOOKS)[Tone]['status'] => LOOKS[tone].status;

export const isUnderWay = (state: StageState): boolean => state !== 'done' && state !== 'pending';

export function ToneIcon({ tone }: { tone: Tone }): React.ReactElement {
  const { Glyph, status } = LOOKS[tone];
  return (
    <Icon isInline status={status}>
      <Glyph className={tone === 'running' ? 'update-status-plugin-running' : undefined} />
    </Icon>
  );
}

export interface Look {
  tone: Tone;
  text: string;
}

/** An icon with its text, so that no state is shown by colour alone. */
export const Status = React.memo(function Status({ tone, text }: Look) {
  return (
    <span className="update-status-plugin-status">
      <ToneIcon tone={tone} />
      <span>{text}</span>
    </span>
  );
});

export function StageStatusLine({ state, count }: Pick<StageStatus, 'state' | 'count'>): React.ReactElement {
  return <Status tone={toneOf(state)} text={stageText(state, count, useTranslate())} />;
}

export function AttentionCount({ count }: { count: number }): React.ReactElement | null {
  const t = useTranslate();
  const text = t('{{count}} need attention', { count, defaultValue_one: '{{count}} needs attention' });
  return count > 0 ? <Status tone="warning" text={text} /> : null;
}

/** A finding's title, beside an object that it is about. */
export function FindingLine({ mark }: { mark: FindingMark | undefined }): React.ReactElement | null {
  return mark ? (
    <div data-test="blame">
      <Status tone={mark.severity} text={mark.title} />
    </div>
  ) : null;
}

export function phaseLook({ phase, isInFlight, mark }: NodeRow, t: Translate): Look {
  const tone = isInFlight && phase !== 'failed' && mark ? mark.severity : toneOf(phase);
  return { tone, text: phaseLabels(t)[phase] };
}

export function stateLook({ state, isUnchanged, mark }: OperatorRow, t: Translate): Look {
  if (isUnchanged) return { tone: 'none', text: t('Nothing to update') };
  return { tone: state === 'updating' && mark ? mark.severity : toneOf(state), text: stateLabels(t)[state] };
}

/** A stopped operator keeps its last conditions, so one that a finding names is never shown as healthy. */
export function healthLook({ health, mark }: OperatorRow, t: Translate): Look {
  if (mark && health === 'healthy') return { tone: 'unknown', text: t('Reports healthy') };
  return { tone: toneOf(health), text: healthLabels(t)[health] };
}
