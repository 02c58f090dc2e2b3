import { consoleFetch, consoleFetchJSON } from '@openshift-console/dynamic-plugin-sdk';
import { firingAlerts, hasAllAlerts } from '../cluster/alerts';
import { rawLogPath } from '../cluster/console-paths';
import { keptFields } from '../cluster/kept-fields';
import { API_RESOURCES, type ApiKind } from '../cluster/kinds';
import { maskCredentials } from '../cluster/mask-credentials';
import type { ClusterObject } from '../cluster/objects';
import { CLUSTER_VERSION } from '../cluster/queries';
import type { Resource } from '../cluster/resource';
import { selectorText } from '../cluster/selectors';
import { fieldSelectorText, type ObjectList, type Query } from '../cluster/snapshot';
import type { TimeResponse } from './cluster-tracker';
import { failureOf, type FetchResult, stateOf } from './fetch-result';
import { serverFlags } from './server-flags';

// The console's hooks never notice a frozen API server or a silent watch; only requests of our own can.

const PAGE_SIZE = 500;
const PAGE_TIMEOUT_MS = 20_000;
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io,application/json';

interface Page {
  metadata: { continue?: string };
  items: ClusterObject[] | null;
}

function apiPath({ kind, version, namespace, name }: Query): string {
  const { group, version: usualVersion, plural } = API_RESOURCES[kind as ApiKind];
  const api = group ? ['apis', group] : ['api'];
  const parts = [...api, version ?? usualVersion, namespace && 'namespaces', namespace, plural, name];
  return `${serverFlags().basePath ?? '/'}api/kubernetes/${parts.flatMap((part) => (part ? encodeURIComponent(part) : [])).join('/')}`;
}

/** The console's own time-out leaves the request running. */
const getJson = <T>(url: string, headers?: HeadersInit): Promise<T> =>
  consoleFetchJSON(url, 'GET', { headers, signal: AbortSignal.timeout(PAGE_TIMEOUT_MS) }) as Promise<T>;

async function readPage(query: Query, metadataOnly: boolean, token: string | undefined): Promise<Page> {
  const { name, labels, fields } = query;
  if (name !== undefined) return { metadata: {}, items: [await getJson<ClusterObject>(apiPath(query))] };
  const parameters = new URLSearchParams({
    limit: String(PAGE_SIZE),
    ...(labels && { labelSelector: selectorText(labels) }),
    ...(fields && { fieldSelector: fieldSelectorText(fields) }),
    ...(token && { continue: token }),
  });
  const headers = metadataOnly ? { Accept: METADATA_ONLY } : undefined;
  return getJson<Page>(`${apiPath(query)}?${parameters.toString()}`, headers);
}

/** Reads a query once, and trims each page as it arrives. It never rejects: a failure is part of the result. */
export async function readQuery(
  query: Query,
  { metadataOnly }: { metadataOnly: boolean },
): Promise<FetchResult> {
  const items: ClusterObject[] = [];
  const trim = (item: ClusterObject): ClusterObject => {
    const { name, namespace, resourceVersion } = item.metadata;
    return metadataOnly ? { metadata: { name, namespace, resourceVersion } } : keptFields(query.kind, item);
  };
  try {
    let page: Page | undefined;
    do {
      page = await readPage(query, metadataOnly, page?.metadata.continue);
      items.push(...(page.items ?? []).map(trim));
    } while (page.metadata.continue);
    return { items, loaded: true, failure: null };
  } catch (error) {
    return { items, loaded: items.length > 0, failure: failureOf(error) };
  }
}

async function readAlerts(): Promise<FetchResult> {
  const { prometheusBaseURL } = serverFlags();
  if (!prometheusBaseURL) return { items: [], loaded: true, failure: 'absent' };
  return getJson(`${prometheusBaseURL}/api/v1/rules`).then(
    (reply) => ({ items: firingAlerts(reply), loaded: true, failure: null, isPartial: !hasAllAlerts(reply) }),
    (error: unknown) => ({ items: [], loaded: false, failure: failureOf(error) }),
  );
}

/** For code that runs outside React, and so has no watches. */
export async function listOnce(query: Query): Promise<ObjectList> {
  const result = await (query.kind === 'Alert' ? readAlerts() : readQuery(query, { metadataOnly: false }));
  return { state: stateOf(result), items: result.items };
}

function responseTime(response: Response | undefined): number {
  const time = Date.parse(response?.headers.get('Date') ?? '');
  // Behind a proxy that drops the header, the browser's clock is the only one left.
  return Number.isNaN(time) ? Date.now() : time;
}

export async function readTime(signal: AbortSignal): Promise<TimeResponse> {
  try {
    const response = await consoleFetch(apiPath(CLUSTER_VERSION), { signal, cache: 'no-store' });
    return { time: responseTime(response), version: (await response.json()) as ClusterObject };
  } catch (error) {
    if (failureOf(error) !== 'forbidden') throw error;
    // A refusal is an answer, and has the time too. The watch reports the missing permission.
    return { time: responseTime((error as { response?: Response }).response), version: undefined };
  }
}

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
