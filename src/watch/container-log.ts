import { consoleFetch } from '@openshift-console/dynamic-plugin-sdk';
import { rawLogPath } from '../cluster/console-paths';
import { maskCredentials } from '../cluster/mask-credentials';
import type { Resource } from '../cluster/resource';

const LOG_LINES = 50;
const MAX_BYTES = 256 * 1024;
const TIMEOUT_MS = 20_000;

/** The last lines of a container's log. They stay out of the snapshot, so they are never saved or copied. */
export async function fetchLogTail(pod: Resource, container: string, previous: boolean): Promise<string> {
  const path = `${rawLogPath(pod, container, previous)}&tailLines=${LOG_LINES}&limitBytes=${MAX_BYTES}`;
  // consoleFetchText would parse the body as JSON unless its type is exactly text/plain.
  const response = await consoleFetch(path, {}, TIMEOUT_MS);
  return maskCredentials(await response.text());
}
