import * as v from 'valibot';
import type { Assessment } from '../../../assessment/assess';
import { type Baseline, BASELINE } from '../../../assessment/baseline';
import { baselineRefusal } from '../../../assessment/comparison';
import { readBaseline } from '../../../assessment/gather';
import { matchesQuery, type ObjectList, type Query, queryKey } from '../../../cluster/snapshot';
import type { SavedSnapshot } from '../../../report/saved-snapshot';
import { groupBy } from '../../../shared/ordering';
import type { Translate } from '../../../shared/text';

/** A browser cannot hold a much longer text. */
const MAX_MEGABYTES = 256;

/** Unlike `File.text`, this decodes the UTF-16 that PowerShell writes. */
const readText = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsText(file);
  });

async function baselineIn(file: File): Promise<Baseline> {
  const { updateStatus, items } = JSON.parse(await readText(file)) as SavedSnapshot;
  const states = new Map(updateStatus.sources.map(({ query, state }) => [queryKey(query), state]));
  const byKind = groupBy(items, ({ kind }) => kind);
  const list = (query: Query): Promise<ObjectList> =>
    Promise.resolve({
      state: states.get(queryKey(query)) ?? 'absent',
      items: byKind.get(query.kind)?.filter((item) => matchesQuery(query, item)) ?? [],
    });
  v.parse(v.literal(1), updateStatus.formatVersion);
  return v.parse(BASELINE, await readBaseline({ list }, Date.parse(updateStatus.capturedAt)));
}

/** The baseline in a saved snapshot, or else why the file cannot be used. */
export async function openBaseline(
  file: File,
  { cluster, now }: Assessment,
  t: Translate,
): Promise<Baseline | string> {
  const { name, size } = file;
  if (size > MAX_MEGABYTES * 1e6)
    return t('{{name}} is larger than {{limit}} MB.', { name, limit: MAX_MEGABYTES });
  const baseline = await baselineIn(file).catch(() => undefined);
  if (!baseline)
    return t(
      '{{name}} is not a whole snapshot that this release can read. Choose a file from Download snapshot or update-status snapshot.',
      { name },
    );
  return baselineRefusal(baseline, cluster, now, t) ?? baseline;
}
