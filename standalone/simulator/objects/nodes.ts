import type { NodePlan, PoolPlan } from '../plan/plan';
import { isAtLeast, softwareOf } from '../releases';
import type { Scene } from '../scene/scene';
import { covers, edgesOf, lastFlip, merged, NEVER, type Span, spanAt } from '../spans';
import type { Body, Track } from '../track';
import { layeredImage } from './layering';
import { NODE_IMAGES } from './node-padding';

const WINDOWS_SOFTWARE = {
  osImage: 'Windows Server 2022 Datacenter',
  kernelVersion: '10.0.20348.2700',
  containerRuntimeVersion: 'containerd://1.7.25',
};
const RHEL_SOFTWARE = {
  osImage: 'Red Hat Enterprise Linux 8.10 (Ootpa)',
  kernelVersion: '4.18.0-553.40.1.el8_10.x86_64',
};
const DISK_PRESSURE = {
  status: 'True',
  reason: 'KubeletHasDiskPressure',
  message: 'kubelet has disk pressure',
};
const BACK_TO_DONE = 0.5;
/** The most pods that OpenShift supports on a node, so that a crowded cluster is still a possible one. */
const CAPACITY = { cpu: '8', memory: '32389120Ki', pods: '2500' };
const PRESSURES = [
  ['MemoryPressure', 'KubeletHasSufficientMemory', 'kubelet has sufficient memory available'],
  ['DiskPressure', 'KubeletHasNoDiskPressure', 'kubelet has no disk pressure'],
  ['PIDPressure', 'KubeletHasSufficientPID', 'kubelet has sufficient PID available'],
] as const;

/** A node that matches both of these pools belongs to neither. */
export const RIVAL_POOLS = ['storage', 'edge'];

function labelsAt({ settings }: Scene, node: NodePlan, minute: number): Record<string, string> {
  const roles = [...node.roles, ...(spanAt(node.disowned, minute) ? RIVAL_POOLS : [])];
  const linux = node.rhel ? 'rhel' : 'rhcos';
  return {
    'kubernetes.io/hostname': node.name,
    'kubernetes.io/os': node.windows ? 'windows' : 'linux',
    'kubernetes.io/arch': 'amd64',
    'node.openshift.io/os_id': node.windows ? 'Windows' : linux,
    'topology.kubernetes.io/zone': node.zone,
    ...(settings.topology === 'hosted' && { 'hypershift.openshift.io/nodePool': 'workers' }),
    ...Object.fromEntries(roles.map((role) => [`node-role.kubernetes.io/${role}`, ''])),
  };
}

function annotationsAt(
  { origin }: Scene,
  pool: PoolPlan,
  node: NodePlan,
  minute: number,
): Record<string, string> {
  const configFrom = (moment: number): string => (minute >= moment ? pool.newConfig : pool.oldConfig);
  const drainState = (drain: number, uncordon: number): string =>
    node.cordoned !== NEVER && covers({ from: drain, until: uncordon }, minute)
      ? `drain-${pool.newConfig}`
      : `uncordon-${configFrom(uncordon)}`;
  const failure = spanAt(node.failures, minute);
  const working = covers({ from: Math.min(node.cordoned, node.drained), until: node.done }, minute);
  const rebooting = covers({ from: node.rebooted, until: node.back + 0.1 }, minute);
  const annotations = {
    currentConfig: configFrom(node.done),
    desiredConfig: configFrom(node.started),
    state: failure?.reason ?? (working ? 'Working' : 'Done'),
    reason: failure?.message ?? '',
    ...(isAtLeast(origin.version, 11) && {
      desiredDrain: drainState(node.cordoned, node.uncordoning),
      lastAppliedDrain: drainState(node.drained, node.done),
    }),
    ...(isAtLeast(origin.version, 15) && { 'post-config-action': rebooting ? 'Rebooting' : '' }),
    ...(pool.build && {
      currentImage: layeredImage(configFrom(node.done)),
      desiredImage: layeredImage(configFrom(node.started)),
    }),
  };
  return Object.fromEntries(
    Object.entries(annotations).map(([key, value]) => [`machineconfiguration.openshift.io/${key}`, value]),
  );
}

/** The controller taints the nodes that wait as soon as it works on their pool. */
const taintedFrom = ({ pauses, quoted, targeted }: PoolPlan): number =>
  spanAt([...pauses, ...quoted], targeted)?.until ?? targeted;

function specAt(
  { settings, clock }: Scene,
  pool: PoolPlan | undefined,
  node: NodePlan,
  minute: number,
): object {
  const cordon = spanAt(merged(node.cordons), minute);
  const outage = spanAt(node.notReady, minute);
  const awaitsTurn = pool && covers({ from: taintedFrom(pool), until: node.started }, minute);
  const pressure = spanAt(node.diskPressure, minute);
  const taints = [
    !node.roles.includes('worker') && {
      key: `node-role.kubernetes.io/${node.roles[0]}`,
      effect: 'NoSchedule',
    },
    awaitsTurn && { key: 'UpdateInProgress', effect: 'PreferNoSchedule' },
    cordon && {
      key: 'node.kubernetes.io/unschedulable',
      effect: 'NoSchedule',
      ...(settings.datedTaints && { timeAdded: clock.stamp(cordon.from) }),
    },
    outage && {
      key: 'node.kubernetes.io/unreachable',
      effect: 'NoSchedule',
      timeAdded: clock.stamp(outage.from),
    },
    pressure && {
      key: 'node.kubernetes.io/disk-pressure',
      effect: 'NoSchedule',
      timeAdded: clock.stamp(pressure.from),
    },
    ...(spanAt(node.marks, minute)?.taints ?? []),
  ].filter(Boolean);
  return { ...(cordon && { unschedulable: true }), ...(taints.length > 0 && { taints }) };
}

function statusAt({ settings, clock, targets, origin, random }: Scene, node: NodePlan, minute: number): Body {
  const lost = spanAt(node.notReady, minute) && {
    status: 'Unknown',
    reason: 'NodeStatusUnknown',
    message: 'Kubelet stopped posting node status.',
  };
  const since = (spans: Span[]): string =>
    clock.stamp(lastFlip(spans, minute) ?? Math.max(node.settled - BACK_TO_DONE, node.joined));
  const lastTransitionTime = since(node.notReady);
  const disk = {
    ...(spanAt(node.diskPressure, minute) && DISK_PRESSURE),
    lastTransitionTime: since([...node.notReady, ...node.diskPressure]),
  };
  const { version } = (minute >= node.back ? targets.at(-1)?.release : undefined) ?? origin;
  return {
    conditions: [
      ...PRESSURES.map(([type, reason, message]) => ({
        type,
        status: 'False',
        reason,
        message,
        lastTransitionTime,
        ...(type === 'DiskPressure' && disk),
        ...lost,
      })),
      {
        type: 'Ready',
        status: 'True',
        reason: 'KubeletReady',
        message: 'kubelet is posting ready status',
        ...lost,
        lastTransitionTime,
      },
    ],
    addresses: [{ type: 'Hostname', address: node.name }],
    capacity: CAPACITY,
    allocatable: CAPACITY,
    nodeInfo: {
      architecture: 'amd64',
      operatingSystem: node.windows ? 'windows' : 'linux',
      bootID: random.uuid(`${node.name}/${minute >= node.back}`),
      ...softwareOf(version),
      ...(node.windows && WINDOWS_SOFTWARE),
      ...(node.rhel && { ...softwareOf(origin.version), ...RHEL_SOFTWARE }),
    },
    ...(settings.paddedNodes && { images: NODE_IMAGES }),
  };
}

export const stepsOf = (node: NodePlan): number[] => [
  node.started,
  node.cordoned,
  node.drained,
  node.rebooted,
  node.back,
  node.uncordoning,
  node.done,
];

export function nodeTracks(scene: Scene): Track[] {
  const poolOf = new Map(scene.pools.flatMap((pool) => pool.nodes.map((node) => [node, pool])));
  return scene.nodes.map((node) => {
    const pool = poolOf.get(node);
    return {
      apiVersion: 'v1',
      kind: 'Node',
      name: node.name,
      created: node.joined,
      moments: () => [
        ...stepsOf(node),
        node.back + 0.1,
        pool ? taintedFrom(pool) : NEVER,
        ...edgesOf([...node.cordons, ...node.notReady, ...node.failures, ...node.disowned]),
        ...edgesOf([...node.diskPressure, ...node.marks]),
      ],
      bodyAt: (minute) => ({
        metadata: {
          labels: labelsAt(scene, node, minute),
          ...(pool && {
            annotations: {
              ...annotationsAt(scene, pool, node, minute),
              ...spanAt(node.marks, minute)?.annotations,
            },
          }),
        },
        spec: specAt(scene, pool, node, minute),
        status: statusAt(scene, node, minute),
      }),
    };
  });
}
