import type { Gap } from '../evidence/reader';
import { nameList } from '../shared/format';
import type { Translate } from '../shared/translate';

/** For a title: "worker-1 and 6 more". */
export const shortListOf = (objects: readonly { name: string }[], t: Translate): string =>
  nameList(
    objects.map(({ name }) => name),
    t,
    1,
  );

export const listOf = (objects: readonly { name: string }[], t: Translate): string =>
  nameList(
    objects.map(({ name }) => name),
    t,
  );

/** Says why evidence is missing, so that its absence is not read as health. */
export function gapSentence([gap]: readonly Gap[], t: Translate): string | undefined {
  if (!gap) return undefined;
  const { kind } = gap.query;
  switch (gap.state) {
    case 'forbidden':
      return t('You do not have permission to read {{kind}} objects here, so the cause may be hidden.', {
        kind,
      });
    case 'partial':
      return t('Only some {{kind}} objects could be read, so the cause may be hidden.', { kind });
    case 'loading':
    case 'not-asked':
      return t('The {{kind}} objects have not been read yet.', { kind });
    default:
      return t('No {{kind}} objects could be read here, so the cause may be hidden.', { kind });
  }
}
