// The words that the page, the terminal and Markdown share.
import type { NodeInfo } from '../cluster/objects';
import { durationText, sentences } from '../shared/format';
import type { Translate } from '../shared/translate';
import type { MinuteRange } from '../update/estimate';
import type { CheckRow } from './preflight/next-update';

/** To the nearest 5 minutes once that is within the error anyway. */
const rough = (minutes: number): number =>
  minutes < 20 ? Math.max(1, Math.round(minutes)) : 5 * Math.round(minutes / 5);

export const roughDuration = (minutes: number, t: Translate): string => durationText(rough(minutes), t);

export function rangeText({ minMinutes, likelyMinutes, maxMinutes }: MinuteRange, t: Translate): string {
  const likely = roughDuration(likelyMinutes, t);
  const [low, high] = [rough(minMinutes), rough(maxMinutes)];
  if (high - low <= 2) return t('about {{likely}}', { likely });
  const endText = (minutes: number): string | number => (high < 90 ? minutes : durationText(minutes, t));
  return t('about {{likely}} ({{low}} to {{high}})', { likely, low: endText(low), high: endText(high) });
}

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

/** The reason of a check, and how to go on without it. */
export const checkNote = ({ reason, uncheckedId }: CheckRow, t: Translate): string =>
  sentences(reason, uncheckedId && t('ID for --accept: {{id}}', { id: uncheckedId }));
