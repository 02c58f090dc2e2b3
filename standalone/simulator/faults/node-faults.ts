import { choiceAt } from '../random';
import { certificateRequestTracks } from '../objects/certificate-requests';
import type { NodePlan } from '../plan/plan';
import { nodesAtOnce } from '../plan/pool-rollout';
import { MACHINE_CONFIG_DAEMON } from '../scene/daemon-sets';
import { VERSION_OPERATOR } from '../scene/deployments';
import { mastersOf, named, type Scene } from '../scene/scene';
import { covers, latest, type Span } from '../spans';
import { type FaultDefinition, GRACE, type Grace, withPools } from './fault';
import { victimNode } from './victim-node';

type Show = (scene: Scene, node: NodePlan, span: Span) => string[];

/** A node that is lost from the moment at which it reboots. */
const lostNode = (name: string, title: string, grace: Grace | null, show: Show): FaultDefinition => ({
  name,
  title,
  grace,
  within: 'pool',
  inject(healthy, at) {
    const { node } = victimNode(healthy, at);
    return {
      start: node.rebooted,
      holds: { [`boot/${node.name}`]: node.rebooted },
      show: (scene, span) => [`Node/${node.name}`, ...show(scene, node, span)],
    };
  },
});

const daemonNotRunning: FaultDefinition = {
  name: 'daemon-not-running',
  title: "A node's machine config daemon is not running",
  grace: GRACE.failure,
  within: 'pool',
  inject(healthy, at) {
    const {
      node: { name, started },
    } = victimNode(healthy, at);
    return {
      start: started,
      holds: { [`daemon/${name}`]: started },
      show(scene, span) {
        const pods = named(scene.daemonSets, MACHINE_CONFIG_DAEMON).pods.filter(
          (pod) => pod.node.name === name && covers({ from: pod.created, until: pod.gone }, started),
        );
        for (const pod of pods) pod.problem = { ...span, kind: 'crash-loop' };
        return [`Node/${name}`, ...pods.map((pod) => `Pod/${pod.name}`)];
      },
    };
  },
};

const silentNode: FaultDefinition = {
  name: 'silent-node',
  title: "A worker's OS update hangs without an error",
  grace: GRACE.silentNode,
  within: 'worker-pool',
  inject(healthy, at) {
    const { name, drained } = victimNode(healthy, at, ({ pool }) => !pool.controlPlane).node;
    return { start: drained, holds: { [`apply/${name}`]: drained }, show: () => [`Node/${name}`] };
  },
};

/**
 * The kube-apiserver rollout needs every master. The version operator's node stays up, so that the status
 * stays fresh.
 */
const masterLost: FaultDefinition = {
  name: 'master-lost',
  title: 'A control plane node is lost while operators update',
  grace: GRACE.notBack,
  inject(healthy, at) {
    const { deployed } = choiceAt(
      named(healthy.operators, 'kube-apiserver').runs,
      1,
      'kube-apiserver update',
    );
    return {
      start: deployed,
      holds: { 'operator/kube-apiserver': deployed },
      show(scene, span) {
        const host = named(scene.deployments, VERSION_OPERATOR).pods.findLast(
          ({ created }) => created <= deployed,
        );
        const node = choiceAt(
          mastersOf(scene).filter((master) => master !== host?.node),
          at,
          'spare master',
        );
        node.notReady.push(span);
        return [`Node/${node.name}`];
      },
    };
  },
};

/** The first nodes of every pool reboot into the new OS, and none comes back. */
const everyNodeLost: FaultDefinition = {
  name: 'new-os-breaks-nodes',
  title: 'No node comes back from the new OS',
  grace: GRACE.notBack,
  inject(healthy) {
    const first = healthy.pools.flatMap((pool) => pool.nodes.slice(0, nodesAtOnce(pool)));
    return {
      start: latest(
        first.map(({ rebooted }) => rebooted),
        0,
      ),
      holds: Object.fromEntries(first.map(({ name }) => [`boot/${name}`, 0])),
      show: () => first.map(({ name }) => `Node/${name}`),
    };
  },
};

const nodeNotBack = lostNode(
  'node-not-back',
  'A node does not come back from its reboot',
  GRACE.notBack,
  () => [],
);

/** 4.18 is the last release that takes RHEL workers. */
const rhelNodeLost: FaultDefinition = {
  name: 'rhel-node-not-back',
  title: 'A RHEL worker does not come back from its reboot',
  grace: GRACE.notBack,
  requires: (spec) => ({
    ...withPools({ rhel: true })(spec),
    from: '4.18.9',
    to: '4.18.14',
    machineConfigNodes: 'none',
  }),
  inject: (healthy, at) =>
    nodeNotBack.inject({ ...healthy, pools: healthy.pools.filter((pool) => !pool.controlPlane) }, at),
};

/** Its kubelet asks to join, under the node's own name unless another is given, and nobody approves. */
const unapproved =
  (asName?: string): Show =>
  (scene, node, { until }) => {
    const tracks = certificateRequestTracks(scene, asName ?? node.name, { from: node.back, until });
    scene.extras.push(...tracks);
    return tracks.slice(0, 1).map((track) => `CertificateSigningRequest/${track.name}`);
  };

export const NODE_FAULTS: FaultDefinition[] = [
  nodeNotBack,
  lostNode('certificate-requests', "A node's certificate requests await approval", null, unapproved()),
  lostNode('host-name-lost', 'A node comes back under another name', GRACE.notBack, unapproved('localhost')),
  masterLost,
  daemonNotRunning,
  silentNode,
  everyNodeLost,
  rhelNodeLost,
];
