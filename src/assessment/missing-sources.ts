import { API_RESOURCES, DEFINITIONS, isApiKind, type Kind } from '../cluster/kinds';
import type { SourceState } from '../cluster/snapshot';
import type { Translate } from '../cluster/translate';
import type { Diagnosis } from './diagnose';
import { countedKinds } from './sources';

export interface MissingSource {
  kind: Kind;
  /** The verdict or the percent rests on it. */
  essential: boolean;
  text: string;
}

function textOf(kind: Kind, state: SourceState, t: Translate): string {
  const resource = isApiKind(kind)
    ? [API_RESOURCES[kind].plural, API_RESOURCES[kind].group].filter(Boolean).join('.')
    : t('alerts');
  if (state === 'forbidden')
    return t('You need permission to get, list and watch {{resource}}.', { resource });
  if (state === 'partial') return t('Only some {{resource}} have been read.', { resource });
  return t('No {{resource}} could be read.', { resource });
}

/** What could not be read, and what it would add. Kinds that many clusters simply lack are left out. */
export function missingSources({ sources, snapshot, update, t }: Diagnosis): MissingSource[] {
  const essentials = countedKinds(update);
  const forbidden = new Set(
    [...snapshot.values()].filter(({ state }) => state === 'forbidden').map(({ query }) => query.kind),
  );
  return (Object.entries(sources) as [Kind, SourceState][])
    .map(([kind, state]) => ({
      kind,
      state: forbidden.has(kind) ? 'forbidden' : state,
      essential: essentials.includes(kind),
    }))
    .filter(
      ({ state, essential }) =>
        state === 'forbidden' ||
        state === 'failed' ||
        (essential && (state === 'absent' || state === 'partial')),
    )
    .map(({ kind, state, essential }) => ({
      kind,
      essential,
      text: `${textOf(kind, state, t)} ${DEFINITIONS[kind].purpose(t)}`,
    }))
    .sort((a, b) => Number(b.essential) - Number(a.essential));
}
