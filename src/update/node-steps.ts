import { changedAt, conditionIf, conditionOf, eventTime } from '../cluster/conditions';
import type { Event, MachineConfigNode } from '../cluster/objects';
import { eventsOfNode, machineConfigNode } from '../cluster/queries';
import { read, readOne, type Snapshot } from '../cluster/snapshot';
import { earliest, ifAfter, latest, parseTime, type Time } from '../cluster/time';
import type { NodeStatus } from './nodes';
import type { Update } from './update';

const STEP_IDS = ['cordon', 'drain', 'apply', 'reboot', 'uncordon'] as const;

export type NodeStepId = (typeof STEP_IDS)[number];

export interface NodeStepStatus {
  id: NodeStepId;
  state: 'pending' | 'running' | 'done' | 'failed';
  /** When the step began. Undefined where nothing records it. */
  startedAt: Time;
}

const CURRENT_STEP = {
  starting: 'cordon',
  draining: 'drain',
  applying: 'apply',
  rebooting: 'reboot',
  finishing: 'uncordon',
} as const;

export const configNodeOf = (name: string, snapshot: Snapshot): MachineConfigNode | undefined =>
  readOne(snapshot, machineConfigNode(name)) ?? readOne(snapshot, machineConfigNode(name, 'v1alpha1'));

const poolStart = ({ pool }: NodeStatus, update: Update): Time =>
  update.pools.find(({ name }) => name === pool)?.startedAt ?? update.release.startedAt;

/** The machine config operator's events about this node, since its pool started. */
export function nodeEvents(node: NodeStatus, update: Update, snapshot: Snapshot): Event[] {
  const start = poolStart(node, update) ?? 0;
  return read(snapshot, eventsOfNode(node.name)).items.filter(
    (event) => (eventTime(event) ?? start) >= start,
  );
}

// A step's condition is Unknown while it runs and True when it ends. All are reset, with fresh
// times, once the node finishes, so only those two states tell anything.
function configNodeTimes(configNode: MachineConfigNode | undefined): Record<NodeStepId, Time> {
  const at = (status: string, ...types: string[]): Time =>
    earliest(types.map((type) => changedAt(conditionIf(configNode, type, status))));
  const applied = ['AppliedFilesAndOS', 'AppliedFiles', 'AppliedOSImage'];
  return {
    cordon: at('True', 'Cordoned'),
    drain: at('True', 'Cordoned'),
    apply: at('Unknown', ...applied),
    reboot: at('Unknown', 'RebootedNode'),
    uncordon: at('True', 'Uncordoned') ?? at('True', 'RebootedNode'),
  };
}

function startTimes(node: NodeStatus, update: Update, snapshot: Snapshot): Record<NodeStepId, Time> {
  const start = poolStart(node, update);
  const events = nodeEvents(node, update, snapshot);
  // A repeated event keeps its first time, and a drain repeats its events at each retry.
  const firstTime = (event: Event): Time =>
    ifAfter(parseTime(event.firstTimestamp), start) ?? eventTime(event);
  const eventAt = (reason: string): Time =>
    earliest(events.filter((event) => event.reason === reason).map(firstTime));
  const recorded = configNodeTimes(configNodeOf(node.name, snapshot));
  const { config } = node;
  const tainted =
    config.step === 'settled' ? undefined : config.cordonedAt && latest([config.cordonedAt, start]);
  const cordon = ifAfter(recorded.cordon, start);
  // A taint from before the pool started is an admin's cordon, so any other record is better.
  const cordonedAt =
    earliest([cordon, eventAt('Cordon'), ifAfter(config.cordonedAt, start) && tainted]) ?? tainted;
  return {
    cordon: cordonedAt,
    drain: eventAt('Drain') ?? cordonedAt,
    apply: ifAfter(recorded.apply, start) ?? eventAt('OSUpdateStarted'),
    reboot:
      ifAfter(recorded.reboot, start) ??
      eventAt('Reboot') ??
      (node.phase === 'rebooting' ? node.since : undefined),
    uncordon: ifAfter(recorded.uncordon, start) ?? eventAt('Uncordon'),
  };
}

export function nodeSteps(node: NodeStatus, update: Update, snapshot: Snapshot): NodeStepStatus[] {
  const { step, failed, cordoned } = node.config;
  const isSingle = update.topology === 'single-node';
  const ids = STEP_IDS.filter((id) => !isSingle || id === 'apply' || id === 'reboot');
  const idle = node.reached ? STEP_IDS.length : -1;
  // A node that fails its checks does so before it is cordoned.
  const position =
    step === 'settled' || (failed && step === 'starting' && !cordoned && !isSingle)
      ? idle
      : STEP_IDS.indexOf(isSingle && step === 'starting' ? 'apply' : CURRENT_STEP[step]);
  const times = startTimes(node, update, snapshot);
  return ids.map((id) => {
    const index = STEP_IDS.indexOf(id);
    if (index > position) return { id, state: 'pending', startedAt: undefined };
    const running = failed ? 'failed' : 'running';
    return { id, state: index < position ? 'done' : running, startedAt: times[id] };
  });
}

/** When the node began the step that it is in. */
export const stepStartedAt = (node: NodeStatus, update: Update, snapshot: Snapshot): Time =>
  nodeSteps(node, update, snapshot).find(({ state }) => state === 'running' || state === 'failed')?.startedAt;

/** The node's annotation has no time, so its MachineConfigNode or its pool dates a failure. */
export function failedAt(node: NodeStatus, update: Update, snapshot: Snapshot): Time {
  const pool = update.pools.find(({ name }) => name === node.pool)?.pool;
  const own = conditionOf(configNodeOf(node.name, snapshot), 'NodeDegraded');
  return changedAt(own?.status === 'True' ? own : conditionIf(pool, 'NodeDegraded', 'True'));
}

/** When the node entered its phase, from whatever records it. */
export function phaseSince(node: NodeStatus, update: Update, snapshot: Snapshot): Time {
  if (node.phase === 'failed') return failedAt(node, update, snapshot);
  return node.config.step === 'settled' ? node.since : (stepStartedAt(node, update, snapshot) ?? node.since);
}
