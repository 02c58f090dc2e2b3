// Harmless examples of the objects that the pre-flight check reads, which every simulated cluster has.
import { certificateRequestTracks } from '../objects/certificate-requests';
import { minorOf, partsOf } from '../releases';
import type { Span } from '../spans';
import { steadyTrack, type Track } from '../track';
import { type Scene, sinceSettled, workersOf } from './scene';
import { addWebhook } from './webhooks';

/** An add-on's package in the catalog, its Subscription, its ClusterServiceVersion, and the copy that OLM puts in another namespace. */
export function addOnTracks(life: Span, namespace: string, name: string, newestMinor: string): Track[] {
  const properties = [
    { type: 'olm.package', value: { packageName: name, version: '1.7.2' } },
    { type: 'olm.maxOpenShiftVersion', value: newestMinor },
  ];
  const annotations = { 'operatorframework.io/properties': JSON.stringify({ properties }) };
  const identity = {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'ClusterServiceVersion',
    name: `${name}.v1.7.2`,
  };
  const spec = { displayName: name, version: '1.7.2', install: { strategy: 'deployment' } };
  const catalog = { apiVersion: 'packages.operators.coreos.com/v1', namespace: 'openshift-marketplace' };
  const channels = [{ name: 'stable', currentCSVDesc: { version: '1.8.0' } }];
  return [
    steadyTrack({ ...catalog, kind: 'PackageManifest', name }, life, {
      status: { catalogSource: 'vendors', channels },
    }),
    steadyTrack({ ...identity, kind: 'Subscription', namespace, name }, life, {
      spec: {
        name,
        channel: 'stable',
        installPlanApproval: 'Automatic',
        source: 'vendors',
        sourceNamespace: 'openshift-marketplace',
      },
      status: { state: 'AtLatestKnown', installedCSV: identity.name, currentCSV: identity.name },
    }),
    steadyTrack({ ...identity, namespace }, life, {
      metadata: { annotations },
      spec,
      status: { phase: 'Succeeded', reason: 'InstallSucceeded' },
    }),
    steadyTrack({ ...identity, namespace: 'default' }, life, {
      metadata: { annotations, labels: { 'olm.copiedFrom': namespace } },
      spec,
      status: { phase: 'Succeeded', reason: 'Copied' },
    }),
  ];
}

/** The use of an API that the next minor removes. */
export function requestCountTrack(scene: Scene, name: string, username: string): Track {
  const user = {
    username,
    userAgent: 'client/v1',
    requestCount: 6,
    byVerb: [{ verb: 'list', requestCount: 6 }],
  };
  const hour = { requestCount: 6, byNode: [{ nodeName: '10.0.0.4', requestCount: 6, byUser: [user] }] };
  return steadyTrack(
    { apiVersion: 'apiserver.openshift.io/v1', kind: 'APIRequestCount', name },
    sinceSettled(scene),
    {
      spec: { numberOfUsersToReport: 10 },
      status: {
        removedInRelease: `1.${partsOf(scene.origin.version).minor + 14}`,
        requestCount: 12,
        currentHour: hour,
        last24h: [hour, hour],
      },
    },
  );
}

export const healthCheckTrack = (
  scene: Scene,
  name: string,
  type: 'Ready' | 'Terminating',
  paused = false,
): Track =>
  steadyTrack(
    {
      apiVersion: 'machine.openshift.io/v1beta1',
      kind: 'MachineHealthCheck',
      namespace: 'openshift-machine-api',
      name,
    },
    sinceSettled(scene),
    {
      ...(paused && { metadata: { annotations: { 'cluster.x-k8s.io/paused': '' } } }),
      spec: {
        selector: { matchLabels: { 'machine.openshift.io/cluster-api-machine-role': 'worker' } },
        maxUnhealthy: '100%',
        unhealthyConditions: [{ type, status: type === 'Ready' ? 'Unknown' : 'True', timeout: '300s' }],
      },
      status: { expectedMachines: workersOf(scene).length, currentHealthy: workersOf(scene).length },
    },
  );

export function addAddOns(scene: Scene): void {
  const { origin, settings, nodes, extras } = scene;
  if (settings.kind === 'install') return;
  extras.push(
    ...addOnTracks(sinceSettled(scene), 'cnpg-system', 'cloudnative-pg', minorOf(origin.version, 3)),
    // The garbage collector lists every API, removed or not.
    requestCountTrack(
      scene,
      'flowschemas.v1beta3.flowcontrol.apiserver.k8s.io',
      'system:serviceaccount:kube-system:generic-garbage-collector',
    ),
  );
  if (settings.topology !== 'hosted') {
    extras.push(
      healthCheckTrack(scene, 'machine-api-termination-handler', 'Terminating'),
      healthCheckTrack(scene, 'workers', 'Ready', true),
    );
  }
  for (const { name } of nodes.slice(0, 1))
    extras.push(...certificateRequestTracks(scene, name, { from: -20, until: -19.9 }));
  if (workersOf(scene).length === 0) return;
  addWebhook(scene, {
    kind: 'ValidatingWebhookConfiguration',
    configuration: 'cnpg-validating-webhook-configuration',
    name: 'vcluster.cnpg.io',
    namespace: 'cnpg-system',
    service: 'cnpg-webhook-service',
    group: 'postgresql.cnpg.io',
    resource: 'clusters',
  });
}
