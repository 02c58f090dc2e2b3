import type { Condition } from '../../../src/cluster/objects';
import type { NodePlan, PoolPlan } from '../plan/plan';
import { componentImage, type SimulatedRelease } from '../releases';
import type { Scene } from '../scene/scene';
import {
  covers,
  edgesOf,
  type Episode,
  lastFlip,
  merged,
  NEVER,
  type Span,
  spanAt,
  tally,
  without,
} from '../spans';
import type { Track } from '../track';
import { buildName } from './layering';

const API_VERSION = 'machineconfiguration.openshift.io/v1';
const CLEAR = { status: 'False', reason: '', message: '' };

/** A node that has failed is unavailable only if it is also cordoned or not ready. */
const unavailableSpans = (node: NodePlan): Span[] =>
  merged([
    ...without({ from: node.started, until: node.done }, node.failures),
    ...node.cordons,
    ...node.notReady,
  ]);

/** While the pool counts fewer updated nodes than it has. */
function rolloutSpans({ targeted, nodes }: PoolPlan): Span[] {
  return merged(
    nodes.flatMap(({ done, disowned: [gap] }) =>
      gap ? [{ from: Math.max(gap.until, targeted), until: done }] : [{ from: targeted, until: done }],
    ),
  );
}

function progressConditions({ clock }: Scene, pool: PoolPlan, busy: Span[], minute: number): Condition[] {
  const config = minute >= pool.targeted ? pool.newConfig : pool.oldConfig;
  const stops = [...pool.pauses, ...pool.buildFailures];
  const isBusy = spanAt(busy, minute) !== undefined;
  const since = lastFlip(busy, minute) ?? pool.lastRollout.until;
  const updatingSince = isBusy ? Math.max(since, lastFlip(stops, minute) ?? since) : since;
  const message = ((): string => {
    if (spanAt(pool.pauses, minute)) return `Pool is paused; will not update to ${config}`;
    if (spanAt(pool.buildFailures, minute))
      return `Pool update stopped due to OS image build failure (mosb: ${buildName(pool)})`;
    if (pool.build && covers(pool.build, minute))
      return `Pool is waiting for OS image build to complete (mosb: ${buildName(pool)})`;
    return `All nodes are updating to ${config}`;
  })();
  return [
    {
      type: 'Updated',
      ...CLEAR,
      ...(!isBusy && { status: 'True', message: `All nodes are updated with ${config}` }),
      lastTransitionTime: clock.stamp(since),
    },
    {
      type: 'Updating',
      ...CLEAR,
      ...(isBusy && { status: spanAt(stops, minute) ? 'False' : 'True', message }),
      lastTransitionTime: clock.stamp(updatingSince),
    },
  ];
}

function degradedConditions(
  { clock }: Scene,
  pool: PoolPlan,
  failing: NodePlan[],
  minute: number,
): Condition[] {
  const reports = failing.flatMap(({ name, failures }) => {
    const failure = spanAt(failures, minute);
    return failure ? [`Node ${name} is reporting: ${JSON.stringify(failure.message)}`] : [];
  });
  const ofNodes: Episode[] = merged(failing.flatMap(({ failures }) => failures)).map((span) => ({
    ...span,
    reason: `${reports.length} nodes are reporting degraded status on sync`,
    message: reports.join(', '),
  }));
  const any = [...ofNodes, ...pool.renderFailures, ...pool.buildFailures].map((span) => ({
    ...span,
    reason: '',
    message: '',
  }));
  return [
    clock.condition('RenderDegraded', minute, pool.renderFailures, 'True', CLEAR),
    clock.condition('NodeDegraded', minute, ofNodes, 'True', CLEAR),
    ...(pool.build ? [clock.condition('ImageBuildDegraded', minute, pool.buildFailures, 'True', CLEAR)] : []),
    clock.condition('Degraded', minute, any, 'True', CLEAR),
  ];
}

function countsOf({ nodes, targeted }: PoolPlan): (minute: number) => Record<string, number> {
  const joined = tally(nodes.map((node) => ({ from: node.joined, until: NEVER })));
  const disowned = tally(nodes.flatMap((node) => node.disowned));
  const done = tally(nodes.map((node) => ({ from: node.done, until: NEVER })));
  const unavailable = tally(nodes.flatMap(unavailableSpans));
  const updating = tally(
    nodes.flatMap((node) =>
      unavailableSpans(node).map(({ from, until }) => ({ from, until: Math.min(until, node.done) })),
    ),
  );
  const degraded = tally(nodes.flatMap((node) => merged(node.failures)));
  return (minute) => {
    const machineCount = joined(minute) - disowned(minute);
    const updatedMachineCount = minute >= targeted ? done(minute) : machineCount;
    return {
      machineCount,
      updatedMachineCount,
      readyMachineCount:
        updatedMachineCount - unavailable(minute) + (minute >= targeted ? updating(minute) : 0),
      unavailableMachineCount: unavailable(minute),
      degradedMachineCount: degraded(minute),
    };
  };
}

function poolTrack(scene: Scene, pool: PoolPlan): Track {
  const { name, nodes, maxUnavailable } = pool;
  const rollout = rolloutSpans(pool);
  const unavailable = nodes.flatMap(unavailableSpans);
  const busy = merged([...rollout, ...unavailable]);
  const failing = nodes.filter(({ failures }) => failures.length > 0);
  const countsAt = countsOf(pool);
  const labels = {
    [`pools.operator.machineconfiguration.openshift.io/${name}`]: '',
    ...(pool.controlPlane && { 'operator.machineconfiguration.openshift.io/required-for-upgrade': '' }),
  };
  const roles = pool.controlPlane ? [name] : [...new Set(['worker', name])];
  return {
    apiVersion: API_VERSION,
    kind: 'MachineConfigPool',
    name,
    created: scene.clock.born,
    moments: () => [
      pool.targeted,
      ...nodes.map(({ joined }) => joined),
      ...edgesOf([...unavailable, ...nodes.flatMap((node) => [...node.failures, ...node.disowned])]),
      ...edgesOf([
        ...pool.pauses,
        ...pool.marks,
        ...pool.quoted,
        ...pool.renderFailures,
        ...pool.buildFailures,
        ...(pool.build ? [pool.build] : []),
      ]),
    ],
    bodyAt: (minute) => ({
      metadata: {
        labels,
        ...(spanAt(pool.marks, minute) && { annotations: spanAt(pool.marks, minute)?.annotations }),
      },
      spec: {
        configuration: { name: minute >= pool.targeted ? pool.newConfig : pool.oldConfig },
        machineConfigSelector: {
          matchExpressions: [
            { key: 'machineconfiguration.openshift.io/role', operator: 'In', values: roles },
          ],
        },
        nodeSelector: { matchLabels: { [`node-role.kubernetes.io/${name}`]: '' } },
        paused: spanAt(pool.pauses, minute) !== undefined,
        ...(maxUnavailable !== undefined && { maxUnavailable }),
        ...(spanAt(pool.quoted, minute) && { maxUnavailable: String(maxUnavailable) }),
      },
      status: {
        configuration: {
          name: minute >= (rollout[0]?.until ?? pool.targeted) ? pool.newConfig : pool.oldConfig,
        },
        conditions: [
          ...progressConditions(scene, pool, busy, minute),
          ...degradedConditions(scene, pool, failing, minute),
        ],
        ...countsAt(minute),
      },
    }),
  };
}

const configTrack = (name: string, created: number, release: SimulatedRelease): Track => ({
  apiVersion: API_VERSION,
  kind: 'MachineConfig',
  name,
  created,
  moments: () => [],
  bodyAt: () => ({
    metadata: { annotations: { 'machineconfiguration.openshift.io/release-image-version': release.version } },
    spec: { osImageURL: componentImage(release, 'rhel-coreos'), config: { ignition: { version: '3.5.0' } } },
  }),
});

export const poolTracks = (scene: Scene): Track[] =>
  scene.pools.flatMap((pool) => [
    poolTrack(scene, pool),
    configTrack(pool.oldConfig, pool.lastRollout.from, scene.origin),
    configTrack(pool.newConfig, pool.targeted, scene.targets.at(-1)?.release ?? scene.origin),
  ]);
