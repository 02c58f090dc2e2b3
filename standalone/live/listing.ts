import { setTimeout as sleep } from 'node:timers/promises';
import { keptFields } from '../../src/cluster/kept-fields';
import type { ClusterObject } from '../../src/cluster/objects';
import type { ObjectList } from '../../src/cluster/snapshot';
import { UserError } from '../user-error';
import type { ApiClient } from './api-client';
import { type ApiQuery, listPath, objectPath } from './api-paths';
import { CutReplyError, explain, proxyRefusal, ReplyError, statusOf } from './failures';

const PAGE_SIZE = 500;

export interface Listing {
  source: ObjectList;
  /** Where a watch can start. Missing when there is nothing to watch. */
  resourceVersion?: string;
  /** Whether the failure is likely to be temporary, and so worth a retry. */
  temporary?: boolean;
}

interface Page {
  metadata: { resourceVersion?: string; continue?: string };
  items: ClusterObject[] | null;
}

export const sourceOf = (query: ApiQuery, items: ClusterObject[]): ObjectList => ({
  state: query.name !== undefined && items.length === 0 ? 'absent' : 'ready',
  items,
});

async function readPages(client: ApiClient, query: ApiQuery, signal?: AbortSignal): Promise<Listing> {
  const items: ClusterObject[] = [];
  const tokens = new Set<string | undefined>();
  let page: Page | undefined;
  do {
    const parameters = { limit: String(PAGE_SIZE), continue: page?.metadata.continue ?? '' };
    page = await client.read<Page>(listPath(query, parameters), signal);
    if (!('items' in page && 'metadata' in page)) throw new ReplyError('did not answer with a list.');
    if (tokens.has(page.metadata.continue))
      throw new ReplyError('repeats a continue token, so its list never ends. A proxy may be caching pages.');
    tokens.add(page.metadata.continue);
    for (const item of page.items ?? []) items.push(keptFields(query.kind, item));
  } while (page.metadata.continue);
  return { source: sourceOf(query, items), resourceVersion: page.metadata.resourceVersion };
}

async function readListing(client: ApiClient, query: ApiQuery, signal?: AbortSignal): Promise<Listing> {
  try {
    return await readPages(client, query, signal);
  } catch (error) {
    // The pages so far belong to a version that the server no longer has.
    if (statusOf(error) === 410) return readPages(client, query, signal);
    if (statusOf(error) !== 403 || query.name === undefined) throw error;
    // A role may allow get but not list.
    const object = await client.read<ClusterObject>(objectPath(query), signal);
    return { source: sourceOf(query, [keptFields(query.kind, object)]) };
  }
}

function isTemporary(error: unknown): boolean {
  if (error instanceof UserError || proxyRefusal(error)) return false;
  if (error instanceof ReplyError) return error instanceof CutReplyError;
  // A redirect, a 400 or a 401 would only be repeated.
  return (statusOf(error) ?? Infinity) > 401;
}

/** Reads all pages, and returns no items if one fails. Never rejects. */
export async function listOnce(client: ApiClient, query: ApiQuery, signal?: AbortSignal): Promise<Listing> {
  try {
    return await readListing(client, query, signal);
  } catch (error) {
    const state = await client.refusalOf(error, signal);
    if (state) return { source: { state, items: [] } };
    const cause = explain(client.origin, error).message;
    return { source: { state: 'failed', items: [], cause }, temporary: isTemporary(error) };
  }
}

/** Like `listOnce`, but waits for a server that is restarting. */
export async function listPatiently(
  client: ApiClient,
  query: ApiQuery,
  signal: AbortSignal,
): Promise<ObjectList> {
  const deadline = performance.now() + client.timing.patience;
  for (;;) {
    const { source, temporary } = await listOnce(client, query, signal);
    if (!temporary || signal.aborted || performance.now() >= deadline) return source;
    await sleep(client.timing.retryPause);
  }
}
