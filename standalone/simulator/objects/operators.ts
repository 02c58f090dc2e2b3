import type { Condition } from '../../../src/cluster/objects';
import type { OperatorPlan } from '../plan/plan';
import { NETWORK_DAEMON } from '../scene/daemon-sets';
import { named, type Scene } from '../scene/scene';
import { STATIC_POD_OPERATORS } from '../scene/static-pods';
import { ascending, countUpTo, edgesOf } from '../spans';
import { type Track, uidOf } from '../track';
import { reportedVersions } from './operator-versions';

const OPERAND_NAMESPACES: Record<string, string[]> = {
  ...Object.fromEntries(STATIC_POD_OPERATORS.map((name) => [name, [`openshift-${name}`]])),
  authentication: ['openshift-authentication', 'openshift-oauth-apiserver'],
  console: ['openshift-console'],
  dns: ['openshift-dns'],
  ingress: ['openshift-ingress'],
  network: ['openshift-multus', 'openshift-ovn-kubernetes'],
  'openshift-apiserver': ['openshift-apiserver'],
  'openshift-controller-manager': ['openshift-controller-manager'],
  'service-ca': ['openshift-service-ca'],
};

/** The objects that hold an operator's own conditions, where a fault needs them. */
const OPERATOR_OBJECTS: Record<string, object[]> = {
  storage: [{ group: 'operator.openshift.io', resource: 'storages', name: 'cluster' }],
};

const asExpected = (status: string): { status: string; reason: string } => ({ status, reason: 'AsExpected' });

/** The network operator counts the pods of its DaemonSet in its message. */
function networkRollout({ daemonSets }: Scene): {
  moments: number[];
  messageAt(minute: number): string | undefined;
} {
  const { namespace, name, pods, revisions } = named(daemonSets, NETWORK_DAEMON);
  const renewed = pods.filter(({ image }) => image !== revisions[0].image);
  const moments = ascending(renewed.map(({ created }) => created));
  return {
    moments,
    messageAt(minute) {
      const updated = countUpTo(moments, minute);
      const rolling = updated > 0 && updated < renewed.length;
      return rolling
        ? `DaemonSet "/${namespace}/${name}" update is rolling out (${updated} out of ${renewed.length} updated)`
        : undefined;
    },
  };
}

function operatorTrack(scene: Scene, operator: OperatorPlan): Track {
  const { clock, random } = scene;
  const { name, namespace, progressing, degraded, unavailable, notUpgradeable, settled } = operator;
  const versions = reportedVersions(scene, operator);
  const rollout = name === 'network' ? networkRollout(scene) : undefined;
  const progressingAt = (minute: number): Condition => {
    const condition = clock.condition(
      'Progressing',
      minute,
      progressing,
      'True',
      asExpected('False'),
      settled,
    );
    const message = condition.status === 'True' ? rollout?.messageAt(minute) : undefined;
    return message ? { ...condition, message } : condition;
  };
  const metadata = {
    annotations: { 'include.release.openshift.io/self-managed-high-availability': 'true' },
    ownerReferences: [
      {
        apiVersion: 'config.openshift.io/v1',
        kind: 'ClusterVersion',
        name: 'version',
        controller: true,
        uid: uidOf(random, 'ClusterVersion', 'version'),
      },
    ],
  };
  const namespaces = [namespace, ...(OPERAND_NAMESPACES[name] ?? [])].map((related) => ({
    group: '',
    resource: 'namespaces',
    name: related,
  }));
  const relatedObjects = [...namespaces, ...(OPERATOR_OBJECTS[name] ?? [])];
  return {
    apiVersion: 'config.openshift.io/v1',
    kind: 'ClusterOperator',
    name,
    created: clock.born,
    moments: () => [
      ...versions.moments,
      ...edgesOf([...progressing, ...degraded, ...unavailable, ...notUpgradeable]),
      ...(rollout?.moments ?? []),
    ],
    bodyAt: (minute) => ({
      metadata,
      spec: {},
      status: {
        conditions: [
          clock.condition('Degraded', minute, degraded, 'True', asExpected('False')),
          progressingAt(minute),
          clock.condition('Available', minute, unavailable, 'False', asExpected('True')),
          clock.condition('Upgradeable', minute, notUpgradeable, 'False', asExpected('True')),
        ],
        versions: versions.at(minute),
        relatedObjects,
      },
    }),
  };
}

export const operatorTracks = (scene: Scene): Track[] =>
  scene.operators.map((operator) => operatorTrack(scene, operator));
