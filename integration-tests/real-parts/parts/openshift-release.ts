import type { ApiServer } from './api-server';
import { minimalCrd } from './crds';

const releaseImage = (digit: string) => `quay.example/release@sha256:${digit.repeat(64)}`;

export const NGINX_IMAGE = releaseImage('1');
export const CLI_IMAGE = releaseImage('2');

const CLUSTER_VERSIONS = '/apis/config.openshift.io/v1/clusterversions';
const NETWORKING = '/apis/apps/v1/namespaces/openshift-network-console/deployments';

/** The CRDs that the chart needs. */
export const forChart = (crd: string) =>
  ['consoles', 'consoleplugins', 'clusterversions'].includes(crd.split('.')[0]);

/** What the version operator reports. An empty `accepted` is a refused request, which names no architecture. */
export function setRelease(
  server: ApiServer,
  { version = '4.19.3', accepted = 'amd64', desired = '', state = 'Completed' } = {},
) {
  const image = releaseImage('0');
  const time = new Date().toISOString().replace(/\.\d+/, '');
  const message = `Payload loaded version="${version}" image="${image}" architecture="${accepted}"`;
  const condition = accepted ? { status: 'True', message } : { status: 'False' };
  return server.call('PATCH', `${CLUSTER_VERSIONS}/version/status`, {
    status: {
      desired: { version, image, architecture: desired || null },
      history: [{ version, image, state, startedTime: time, completionTime: time, verified: true }],
      conditions: [{ type: 'ReleaseAccepted', lastTransitionTime: time, ...condition }],
      availableUpdates: [],
      observedGeneration: 1,
      versionHash: 'hash',
    },
  });
}

export const addNode = (server: ApiServer, architecture: string) =>
  server.call('POST', '/api/v1/nodes', {
    metadata: { name: architecture, labels: { 'kubernetes.io/arch': architecture } },
  });

/** Adds the objects that the chart looks up, as OpenShift 4.19 on amd64 has them. */
export async function createRelease(server: ApiServer) {
  await server.call('POST', CLUSTER_VERSIONS, {
    apiVersion: 'config.openshift.io/v1',
    kind: 'ClusterVersion',
    metadata: { name: 'version' },
    spec: { clusterID: '00000000-0000-4000-8000-000000000000' },
  });
  await setRelease(server);
  await addNode(server, 'amd64');
  for (const name of ['openshift', 'openshift-network-console'])
    await server.call('POST', '/api/v1/namespaces', { metadata: { name } });

  const name = 'networking-console-plugin';
  const labels = { 'app.kubernetes.io/name': name };
  await server.call('POST', NETWORKING, {
    metadata: { name },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name, image: NGINX_IMAGE }] } },
    },
  });

  const streams = { group: 'image.openshift.io', version: 'v1', plural: 'imagestreams', namespaced: true };
  await server.addCrd(minimalCrd('ImageStream', streams));
  await server.call('POST', '/apis/image.openshift.io/v1/namespaces/openshift/imagestreams', {
    apiVersion: 'image.openshift.io/v1',
    kind: 'ImageStream',
    metadata: { name: 'cli' },
    spec: { tags: [{ name: 'latest', from: { kind: 'DockerImage', name: CLI_IMAGE } }] },
  });
}
