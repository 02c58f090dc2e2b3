import type { Condition } from '../../../src/cluster/objects';
import type { NodePlan, PoolPlan } from '../plan/plan';
import type { Scene } from '../scene/scene';
import { covers, edgesOf, NEVER } from '../spans';
import type { Track } from '../track';
import { stepsOf } from './nodes';

/** A step is Unknown from its start, and True from its end. */
type Step = [type: string, start: number, end: number, underWay: string, finished: string];

/** How long one attempt to drain lasts before its error is reported. */
const DRAIN_ATTEMPT = 1.5;

function stepsFor(node: NodePlan): Step[] {
  const { cordoned, drained, rebooted, back, uncordoning, done } = node;
  const drains = cordoned !== NEVER;
  const prepared = Math.min(cordoned, drained);
  return [
    [
      'UpdatePrepared',
      prepared,
      prepared,
      '',
      `Update Compatible. Post Cfg Actions: [reboot] Drain Required: ${drains}`,
    ],
    ['UpdateExecuted', prepared, rebooted, 'Updating the node', 'Updated the Files and OS on disk'],
    ['Cordoned', cordoned, cordoned, '', 'Cordoned node. The node is reporting Unschedulable = true'],
    [
      'Drained',
      cordoned,
      drains ? drained : NEVER,
      'Draining node. The drain will not be complete until desired drainer matches current drainer',
      'Drained node',
    ],
    [
      'AppliedFilesAndOS',
      drained,
      rebooted,
      'Applying files and new OS config to node',
      'Applied files and new OS config to node',
    ],
    ['RebootedNode', rebooted, back + 0.1, 'Upgrade requires a reboot.', 'Node has rebooted'],
    ['Resumed', uncordoning, uncordoning, '', 'In desired config. Resumed normal operations.'],
    ['UpdateComplete', done, done, '', 'Uncordoned node as part of completing upgrade phase'],
    ['Uncordoned', done, done, '', 'UnCordoned node. The node is reporting Unschedulable = false'],
  ];
}

function conditionsAt(
  { clock, drainErrors }: Scene,
  pool: PoolPlan,
  node: NodePlan,
  minute: number,
): Condition[] {
  const quietSince = Math.max(node.settled, node.joined);
  const condition = (
    type: string,
    status: string,
    reason: string,
    message: string,
    since: number,
  ): Condition => ({
    type,
    status,
    reason,
    message,
    lastTransitionTime: clock.stamp(since),
  });
  const drainError = drainErrors.get(node.name);
  const steps = stepsFor(node).map(([type, start, end, underWay, finished]) => {
    if (minute < start)
      return condition(
        type,
        'False',
        'NotYetOccurred',
        `This node has not yet entered the ${type} phase`,
        quietSince,
      );
    if (minute >= node.done)
      return condition(
        type,
        'False',
        type,
        `Action during update to ${pool.newConfig}: ${finished}`,
        node.done,
      );
    if (minute >= end) return condition(type, 'True', type, finished, end);
    const retried =
      type === 'Drained' ? drainRetries(node, drainError).findLast((retry) => retry <= minute) : undefined;
    if (retried === undefined) return condition(type, 'Unknown', type, underWay, start);
    const message = `Error: Node Drain has not succeeded. Error is: ${drainError?.error} The drain will not be complete until desired drainer drain-${pool.newConfig} matches current drainer uncordon-${pool.oldConfig}`;
    return condition(type, 'Unknown', type, message, retried);
  });
  const failures = node.failures.map((failure) => ({
    ...failure,
    reason: 'NodeDegraded',
    message: `Node ${node.name} upgrade failure. ${failure.message}`,
  }));
  return [
    covers({ from: node.started, until: node.done }, minute)
      ? condition('Updated', 'False', 'Updated', `Node ${node.name} needs an update`, node.started)
      : condition(
          'Updated',
          'True',
          'Updated',
          `Node ${node.name} Updated`,
          minute >= node.done ? node.done : quietSince,
        ),
    ...steps,
    clock.condition('NodeDegraded', minute, failures, 'True', {
      status: 'False',
      reason: 'NodeDegraded',
      message: `Node ${node.name} upgrade succeeded`,
    }),
  ];
}

/** Attempts end every few minutes at first, and more rarely after ten. Four hours of them are kept. */
function drainRetries(node: NodePlan, error: { until: number } | undefined): number[] {
  if (!error) return [];
  return Array.from(
    { length: 40 },
    (_, attempt) => node.cordoned + DRAIN_ATTEMPT + attempt * 2.5 + Math.max(attempt - 4, 0) * 4,
  ).filter((retry) => retry < error.until);
}

export function machineConfigNodeTracks(scene: Scene): Track[] {
  const version = scene.settings.machineConfigNodes;
  if (version === 'none') return [];
  return scene.pools.flatMap((pool) =>
    pool.nodes.map((node): Track => ({
      apiVersion: `machineconfiguration.openshift.io/${version}`,
      kind: 'MachineConfigNode',
      name: node.name,
      created: node.joined,
      moments: () => [
        ...stepsOf(node),
        node.back + 0.1,
        ...edgesOf(node.failures),
        ...drainRetries(node, scene.drainErrors.get(node.name)),
      ],
      bodyAt(minute) {
        const configFrom = (moment: number): string => (minute >= moment ? pool.newConfig : pool.oldConfig);
        return {
          spec: {
            node: { name: node.name },
            pool: { name: pool.name },
            configVersion: { desired: configFrom(node.started) },
          },
          status: {
            conditions: conditionsAt(scene, pool, node, minute),
            configVersion: { current: configFrom(node.done), desired: configFrom(node.started) },
          },
        };
      },
    })),
  );
}
