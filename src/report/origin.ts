import { durationText } from '../cluster/format';
import { MINUTE } from '../cluster/time';
import type { Translate } from '../cluster/translate';

/** Where the objects came from. Only the caller knows that. */
export interface Origin {
  type: 'console' | 'cluster' | 'dump';
  /** The console's host, or the names of the files. */
  name?: string;
  /** Sentences about clocks that disagree. Every duration rests on the time that was chosen. */
  clockWarnings?: string[];
  /** The data had stopped arriving. */
  outage?: { cause: 'unreachable' | 'stale'; ageMs: number } | null;
}

export function sourceText({ type, name }: Origin, t: Translate): string {
  if (type === 'cluster') return t("The cluster's API server");
  return type === 'console' ? t('The console at {{name}}', { name }) : t('Saved data in {{name}}', { name });
}

export function outageText({ outage }: Origin, t: Translate): string | undefined {
  if (!outage) return undefined;
  const age = durationText(outage.ageMs / MINUTE, t);
  return outage.cause === 'unreachable'
    ? t('The cluster has not answered for {{age}}, so this is its last known state.', { age })
    : t('No live updates have arrived for {{age}}, so this is the last known state.', { age });
}
