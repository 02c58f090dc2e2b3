import type { Origin } from '../cluster/origin';
import { durationText } from '../shared/format';
import { MINUTE } from '../shared/time';
import type { Translate } from '../shared/translate';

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
