import type { WatchK8sResource } from '@openshift-console/dynamic-plugin-sdk';
import type { ClusterObject } from '../../../../src/cluster/objects';
import { fetchJson } from './console-fetch';
import { selectorParameters, withParameters } from './resource-path';
import { isUnknownKind, noModel, sleep, type Update } from './watch-result';
import { watchSocket } from './watch-socket';

const PAGE_SIZE = 250;
const RELIST_DELAY_MS = 15_000;

interface Page {
  metadata: { resourceVersion: string; continue?: string };
  items: ClusterObject[];
}

const keyOf = ({ metadata }: ClusterObject): string => `${metadata.namespace ?? ''}/${metadata.name}`;

/** Lists in pages, then watches. After any break it waits, and starts again from the first page. */
export async function followList(
  path: string,
  resource: WatchK8sResource,
  update: Update,
  signal: AbortSignal,
): Promise<void> {
  const selectors = selectorParameters(resource);
  const limit = resource.limit ?? PAGE_SIZE;

  async function listAndWatch(items: Map<string, ClusterObject>): Promise<void> {
    let metadata: Page['metadata'] | undefined;
    do {
      const next = metadata?.continue ? { continue: metadata.continue } : undefined;
      const page = await fetchJson<Page>(
        withParameters(path, { ...selectors, limit: String(limit), ...next }),
        signal,
      );
      metadata = page.metadata;
      for (const item of page.items) items.set(keyOf(item), item);
      // A short page with a continue token comes only from an incomplete dump, and must not be shown as a
      // complete list.
      const breaksOff = metadata.continue && page.items.length < limit;
      if (!breaksOff) update({ data: [...items.values()], loaded: true, loadError: '' });
    } while (metadata.continue);

    await watchSocket(
      withParameters(path, { ...selectors, watch: 'true', resourceVersion: metadata.resourceVersion }),
      (events) => {
        for (const { type, object } of events) {
          if (type === 'DELETED') items.delete(keyOf(object));
          else items.set(keyOf(object), object);
        }
        update({ data: [...items.values()] });
      },
      signal,
    );
  }

  while (!signal.aborted) {
    const items = new Map<string, ClusterObject>();
    await listAndWatch(items).catch((loadError: unknown) => {
      if (isUnknownKind(loadError)) update(noModel([]));
      else update({ loadError, ...(items.size > 0 && { data: [...items.values()], loaded: true }) });
    });
    await sleep(RELIST_DELAY_MS);
  }
}
