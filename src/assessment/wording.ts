import type { NodeInfo } from '../cluster/objects';
import type { Severity } from '../diagnosis/grade/severity';
import { durationText, nameList, type Translate } from '../shared/text';
import { minutesBetween, type Time } from '../shared/time';
import type { MinuteRange } from '../update/estimate';
import type { LastUpdate } from '../update/last-update';
import type { NodePhase, OperatorHealth, OperatorState, Topology } from '../update/update';
import type { ClusterIdentity } from './cluster-identity';

// The words that the page, the terminal and Markdown share.

/** To the nearest 5 minutes once that is within the error anyway. */
const rough = (minutes: number): number =>
  minutes < 20 ? Math.max(1, Math.round(minutes)) : 5 * Math.round(minutes / 5);

export const roughDuration = (minutes: number, t: Translate): string => durationText(rough(minutes), t);

export function rangeText({ minMinutes, likelyMinutes, maxMinutes }: MinuteRange, t: Translate): string {
  const likely = roughDuration(likelyMinutes, t);
  const low = rough(minMinutes);
  const high = rough(maxMinutes);
  if (high - low <= 2) return t('about {{likely}}', { likely });
  const endText = (minutes: number): string | number => (high < 90 ? minutes : durationText(minutes, t));
  return t('about {{likely}} ({{low}} to {{high}})', { likely, low: endText(low), high: endText(high) });
}

type TimeFormat = (time: number) => string;

/** With a pool, `start` is that pool's, and otherwise the update's. */
export function finishText(start: Time, end: Time, format: TimeFormat, t: Translate, pool?: string): string {
  if (start === undefined || end === undefined) return end === undefined ? t('Unknown') : format(end);
  const values = { time: format(end), duration: durationText(minutesBetween(start, end), t) };
  return pool
    ? t('{{time}}, {{duration}} after these nodes began', values)
    : t('{{time}}, {{duration}} after the update began', values);
}

export function pausesText({ pauses }: LastUpdate, format: TimeFormat, t: Translate): string {
  const texts = pauses.map(({ pool, startedAt, endedAt }) => {
    const [from, to] = [startedAt, endedAt].map((time) => (time ? format(time) : t('Unknown')));
    return t('{{pool}}, from {{from}} until {{to}}', { pool, from, to });
  });
  return texts.join('; ');
}

export const untimedText = (untimed: string[], t: Translate): string | undefined =>
  untimed.length > 0
    ? t('Could not be timed ({{number}}): {{names}}', { number: untimed.length, names: nameList(untimed, t) })
    : undefined;

export const countText = (done: number, total: number, t: Translate): string =>
  t('{{done}} of {{total}}', { done, total });

/** A release that is known only by its image is named by the start of its digest. */
export const releaseName = (release = ''): string => release.replace(/^.*@(sha256:\w{12})\w+$/, '$1…');

/** "4.20.8 → 4.20.11", or one version where it did not change. */
export const versionsText = (from: string | undefined, to: string | undefined): string =>
  from && from !== to ? `${releaseName(from)} → ${releaseName(to)}` : releaseName(to);

export const shortOs = (osImage: string | undefined): string | undefined =>
  osImage?.replace('Red Hat Enterprise Linux CoreOS', 'RHCOS').replace(/ \([^()]{1,30}\)$/, '');

/** Without the distribution and the architecture, as in `.el9_6.x86_64`. A variant such as `+rt` stays. */
export const shortKernel = (version: string | undefined): string | undefined =>
  version?.replace(/\.el\d{1,2}(_\d{1,2})?\.\w{1,10}/, '');

type SoftwarePart = [title: string, valueOf: (info: NodeInfo | undefined) => string | undefined];

export const softwareParts = (t: Translate): SoftwarePart[] => [
  [t('OS'), (info) => shortOs(info?.osImage)],
  [t('Kernel'), (info) => info?.kernelVersion],
  [t('Kubelet'), (info) => info?.kubeletVersion],
  [t('Runtime'), (info) => info?.containerRuntimeVersion],
];

export type StageState = 'pending' | 'running' | 'paused' | 'slow' | 'stuck' | 'done' | 'unknown';

export const phaseLabels = (t: Translate): Record<NodePhase, string> => ({
  failed: t('Failed'),
  draining: t('Draining'),
  applying: t('Applying'),
  rebooting: t('Rebooting'),
  finishing: t('Finishing'),
  unknown: t('Unknown'),
  waiting: t('Waiting'),
  paused: t('Paused'),
  done: t('Done'),
  unmanaged: t('Unmanaged'),
});

export const stateLabels = (t: Translate): Record<OperatorState, string> => ({
  updating: t('Updating'),
  waiting: t('Waiting'),
  updated: t('Updated'),
});

export const healthLabels = (t: Translate): Record<OperatorHealth, string> => ({
  unavailable: t('Unavailable'),
  degraded: t('Degraded'),
  unknown: t('Unknown'),
  healthy: t('Healthy'),
});

export const severityLabels = (t: Translate): Record<Severity, string> => ({
  danger: t('Danger'),
  warning: t('Warning'),
  info: t('Info'),
});

export const poolKindLabel = (topology: Topology, t: Translate): string =>
  topology === 'hosted' ? t('NodePool') : t('MachineConfigPool');

export const stageStateLabels = (t: Translate): Record<StageState, string> => ({
  pending: t('Waiting'),
  running: t('In progress'),
  paused: t('Paused'),
  slow: t('May be stuck'),
  stuck: t('Stuck'),
  done: t('Done'),
  unknown: t('Unknown'),
});

export const clusterText = ({ id, name }: ClusterIdentity, t: Translate): string =>
  id && name ? `${name} (${id})` : (name ?? id ?? t('Unknown'));
