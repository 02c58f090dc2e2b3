// The words that the page, the terminal and Markdown share.
import { durationText } from '../cluster/format';
import { minutesBetween } from '../cluster/time';
import type { Translate } from '../cluster/translate';
import type { Readiness } from '../findings/readiness/readiness';
import type { MinuteRange } from '../update/estimate';
import { originArchitecture, type Update } from '../update/update';
import type { Assessment } from './assess';

function progressingSentence({ kind, stage, to }: Update, t: Translate): string {
  if (stage === 'release') return t('Preparing to update to {{to}}', { to });
  if (kind === 'install') return t('Installing {{to}}', { to });
  if (kind === 'multi-arch') return t('The migration to multi-architecture is progressing');
  return kind === 'config-rollout'
    ? t('A configuration change is rolling out to nodes')
    : t('The update to {{to}} is progressing', { to });
}

function troubleSentence({ kind, stage, to }: Update, isStuck: boolean, t: Translate): string {
  if (stage === 'release' && isStuck) return t('The update to {{to}} cannot start', { to });
  if (kind === 'install')
    return isStuck ? t('The installation is stuck') : t('The installation may be stuck');
  if (kind === 'multi-arch') return isStuck ? t('The migration is stuck') : t('The migration may be stuck');
  if (kind === 'config-rollout')
    return isStuck ? t('The configuration rollout is stuck') : t('The configuration rollout may be stuck');
  return isStuck
    ? t('The update to {{to}} is stuck', { to })
    : t('The update to {{to}} may be stuck', { to });
}

export function verdictSentence({ verdict, update, t }: Assessment): string {
  switch (verdict) {
    case 'idle':
      return t('No update is under way');
    case 'progressing':
      return progressingSentence(update, t);
    case 'paused':
      return update.kind === 'config-rollout'
        ? t('A configuration change is waiting for paused pools')
        : t('The control plane is updated, and the remaining workers are paused');
    case 'unknown':
      return t('The state of the update cannot be told');
    default:
      return troubleSentence(update, verdict === 'stuck', t);
  }
}

const MACHINE_NAMES = new Map([
  ['amd64', 'x86_64'],
  ['arm64', 'aarch64'],
]);

/** "4.20.8 → 4.20.11", or for a migration "x86_64 → multi-architecture". */
export function routeText(update: Update, t: Translate): string {
  const { kind, from, to = '' } = update;
  if (kind === 'multi-arch') {
    const origin = originArchitecture(update);
    const machine = origin ? (MACHINE_NAMES.get(origin) ?? origin) : t('single architecture');
    return t('{{from}} → multi-architecture', { from: machine });
  }
  return kind === 'update' && from && from !== to ? `${from} → ${to}` : to;
}

/** To the nearest 5 minutes once that is within the error anyway. */
const rough = (minutes: number): number =>
  minutes < 20 ? Math.max(1, Math.round(minutes)) : 5 * Math.round(minutes / 5);

export const roughDuration = (minutes: number, t: Translate): string => durationText(rough(minutes), t);

export function rangeText({ minMinutes, likelyMinutes, maxMinutes }: MinuteRange, t: Translate): string {
  const likely = roughDuration(likelyMinutes, t);
  if (rough(maxMinutes) < 90)
    return t('about {{likely}} ({{low}} to {{high}})', {
      likely,
      low: rough(minMinutes),
      high: rough(maxMinutes),
    });
  return t('about {{likely}} ({{low}} to {{high}})', {
    likely,
    low: roughDuration(minMinutes, t),
    high: roughDuration(maxMinutes, t),
  });
}

export function noEstimateReason({ verdict, t }: Assessment): string {
  if (verdict === 'stuck') return t('No estimate until the cause is cleared');
  if (verdict === 'slow') return t('No estimate while it is past its usual time');
  return verdict === 'paused'
    ? t('No estimate while pools are paused')
    : t('No estimate, since some data cannot be read');
}

export function lastMoveText({ lastMove, now, t }: Assessment): string | undefined {
  if (!lastMove) return undefined;
  const { name } = lastMove;
  const time = durationText(minutesBetween(lastMove.at, now), t);
  return {
    accepted: () => t('The release was accepted {{time}} ago', { time }),
    'operator-started': () => t('{{name}} started {{time}} ago', { name, time }),
    'operator-finished': () => t('{{name}} finished {{time}} ago', { name, time }),
    'pool-started': () => t('Pool {{name}} started {{time}} ago', { name, time }),
    'node-draining': () => t('{{name}} began to drain {{time}} ago', { name, time }),
    'node-rebooting': () => t('{{name}} began to reboot {{time}} ago', { name, time }),
    'node-finished': () => t('{{name}} finished {{time}} ago', { name, time }),
  }[lastMove.what]();
}

export function readinessSentence({ state }: Readiness, t: Translate): string {
  return {
    ready: () => t('The cluster is ready for its next update'),
    'minor-blocked': () => t('The cluster is ready for a patch update, but not for a minor one'),
    'not-ready': () => t('The next update would stall'),
    unknown: () => t('Nothing was found that would stall the next update, but not all could be checked'),
  }[state]();
}
