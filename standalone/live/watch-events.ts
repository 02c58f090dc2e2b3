import type { ClusterObject } from '../../src/cluster/objects';
import type { ApiClient } from './api-client';
import { type ApiQuery, listPath } from './api-paths';
import { StatusError } from './failures';

export interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: ClusterObject;
}

type Line = WatchEvent | { type: 'ERROR'; object: { code: number } };

/** The events of one watch request. Ends when the server ends it, and throws on any failure, such as 410. */
export async function* watchEvents(
  client: ApiClient,
  query: ApiQuery,
  resourceVersion: string,
  signal: AbortSignal,
): AsyncGenerator<WatchEvent> {
  const { watch, silence } = client.timing;
  const path = listPath(query, {
    watch: 'true',
    resourceVersion,
    allowWatchBookmarks: 'true',
    timeoutSeconds: String(Math.ceil(watch / 1000)),
  });
  let unfinished = '';
  for await (const chunk of (await client.open(path, signal, watch + silence)).body) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + (lines[0] ?? '');
    unfinished = lines.pop() ?? '';
    for (const line of lines.filter(Boolean)) {
      const event = JSON.parse(line) as Line;
      if (event.type === 'ERROR') throw new StatusError(event.object.code);
      yield event;
    }
  }
}
