import { consoleFetch } from '@openshift-console/dynamic-plugin-sdk';
import type { ClusterVersion } from '../cluster/objects';
import type { Reading } from './cluster-clock';
import { serverFlags } from './server-flags';

const PATH = 'api/kubernetes/apis/config.openshift.io/v1/clusterversions/version';

/** The console's hooks never notice a frozen API server; only a request of our own can. */
export async function readTime(signal: AbortSignal): Promise<Reading> {
  const response = await consoleFetch(`${serverFlags().basePath ?? '/'}${PATH}`, {
    signal,
    cache: 'no-store',
  });
  const { metadata } = (await response.json()) as ClusterVersion;
  const time = Date.parse(response.headers.get('Date') ?? '');
  // Behind a proxy that drops the header, the browser's clock is the only one left.
  return { time: Number.isNaN(time) ? Date.now() : time, resourceVersion: metadata.resourceVersion };
}
