import { changedAt, changedTo, conditionIf, eventTime } from '../cluster/conditions';
import type { Event, MachineConfigNode } from '../cluster/objects';
import { earliest, ifAfter, isAfter, latest, parseTime, type Time } from '../shared/time';
import { type NodeStatus, poolFor, type Update } from './update';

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

/** Other objects that record when a node's steps began. */
export interface NodeRecords {
  /** The machine config operator's events about the node, since its pool started. */
  events: readonly Event[];
  configNode: MachineConfigNode | undefined;
}

const NO_RECORDS: NodeRecords = { events: [], configNode: undefined };

export const poolStartOf = (node: NodeStatus, update: Update): Time =>
  poolFor(node, update)?.startedAt ?? update.release.startedAt;

function startTimes(node: NodeStatus, update: Update, records: NodeRecords): Record<NodeStepId, Time> {
  const { events, configNode } = records;
  const start = poolStartOf(node, update);
  // A repeated event keeps its first time, and a drain repeats its events at each retry.
  const firstTime = (event: Event): Time =>
    ifAfter(parseTime(event.firstTimestamp), start) ?? eventTime(event);
  const eventAt = (reason: string): Time =>
    earliest(events.filter((event) => event.reason === reason).map(firstTime));
  // A step's condition is Unknown while it runs and True when it ends. All are reset, with fresh
  // times, once the node finishes, so only those two states tell anything.
  const conditionAt = (status: string, ...types: string[]): Time =>
    configNode && earliest(types.map((type) => changedTo(configNode, type, status)));
  const { step, cordonedAt } = node.config;
  const tainted = step === 'settled' ? undefined : cordonedAt && latest([cordonedAt, start]);
  // A taint from before the pool started is an admin's cordon, so any other record is better.
  const cordons = [
    ifAfter(conditionAt('True', 'Cordoned'), start),
    eventAt('Cordon'),
    ifAfter(cordonedAt, start) && tainted,
  ];
  const cordon = earliest(cordons) ?? tainted;
  const applying = conditionAt('Unknown', 'AppliedFilesAndOS', 'AppliedFiles', 'AppliedOSImage');
  const wentDown = node.phase === 'rebooting' ? node.since : undefined;
  const cameBack = conditionAt('True', 'Uncordoned') ?? conditionAt('True', 'RebootedNode');
  return {
    cordon,
    drain: eventAt('Drain') ?? cordon,
    apply: ifAfter(applying, start) ?? eventAt('OSUpdateStarted'),
    reboot: ifAfter(conditionAt('Unknown', 'RebootedNode'), start) ?? eventAt('Reboot') ?? wentDown,
    uncordon: ifAfter(cameBack, start) ?? eventAt('Uncordon'),
  };
}

export function nodeSteps(node: NodeStatus, update: Update, records = NO_RECORDS): NodeStepStatus[] {
  const { cordoned, ready, readyChangedAt } = node.config;
  const failed = node.phase === 'failed';
  const times = startTimes(node, update, records);
  // Back from its reboot, a node's annotations read "applying" again for a moment.
  const isBack = ready && isAfter(readyChangedAt, times.reboot ?? times.cordon);
  const step = node.config.step === 'applying' && isBack && !failed ? 'finishing' : node.config.step;
  const isSingle = update.topology === 'single-node';
  const ids = STEP_IDS.filter((id) => !isSingle || id === 'apply' || id === 'reboot');
  const idle = node.reached ? STEP_IDS.length : -1;
  // A node that fails its checks does so before it is cordoned.
  const position =
    step === 'settled' || (failed && step === 'starting' && !cordoned && !isSingle)
      ? idle
      : STEP_IDS.indexOf(isSingle && step === 'starting' ? 'apply' : CURRENT_STEP[step]);
  let previous: Time;
  return ids.map((id) => {
    const index = STEP_IDS.indexOf(id);
    if (index > position) return { id, state: 'pending', startedAt: undefined };
    // The records have different clocks, and no step begins before the one ahead of it.
    const startedAt = times[id] && latest([times[id], previous]);
    previous = startedAt ?? previous;
    const running = failed ? 'failed' : 'running';
    return { id, state: index < position ? 'done' : running, startedAt };
  });
}

/** When the node began the step that it is in. */
export const stepStartedAt = (node: NodeStatus, update: Update, records = NO_RECORDS): Time =>
  nodeSteps(node, update, records).find(({ state }) => state === 'running' || state === 'failed')?.startedAt;

/** The node's annotation has no time, so its MachineConfigNode or its pool dates a failure. */
export function failedAt(node: NodeStatus, update: Update, records = NO_RECORDS): Time {
  const own = conditionIf(records.configNode, 'NodeDegraded', 'True');
  return changedAt(own ?? conditionIf(poolFor(node, update)?.pool, 'NodeDegraded', 'True'));
}

/** When the node entered its phase, from whatever records it. */
export function phaseSince(node: NodeStatus, update: Update, records = NO_RECORDS): Time {
  if (node.phase === 'failed') return failedAt(node, update, records);
  return node.config.step === 'settled' ? node.since : (stepStartedAt(node, update, records) ?? node.since);
}
