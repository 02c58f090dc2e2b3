import { changedTo } from '../cluster/conditions';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { ifAfter, type Time } from '../shared/time';
import { finishedAt } from './operator-waits';
import { isRollingNodes, type NodePhase, type Update } from './update';

export const MOVES = [
  'accepted',
  'operator-started',
  'operator-finished',
  'pool-started',
  'node-draining',
  'node-rebooting',
  'node-finished',
] as const;

export interface Move {
  what: (typeof MOVES)[number];
  name: string;
  at: number;
}

const NODE_MOVES: Partial<Record<NodePhase, Move['what']>> = {
  draining: 'node-draining',
  rebooting: 'node-rebooting',
  finishing: 'node-finished',
  done: 'node-finished',
};

/** The newest step forward that the objects record, unless a newer one was seen and its trace is gone. */
export function lastMoveOf(update: Update, now: number, seen?: Move): Move | undefined {
  if (update.stage === 'none' || update.stage === 'release') return undefined;
  let last = seen;
  const consider = (what: Move['what'] | undefined, name: string, at: Time): void => {
    if (what && at !== undefined && at <= now && at >= (last?.at ?? 0)) last = { what, name, at };
  };
  if (update.kind !== 'config-rollout') consider('accepted', update.to ?? '', update.startedAt);
  if (isRollingNodes(update)) {
    // Operators flip Progressing at every reboot, so from here on only nodes count.
    for (const pool of update.pools)
      if (pool.total > 0 && !pool.paused) consider('pool-started', pool.name, pool.startedAt);
    for (const { phase, name, since, config } of update.nodes) {
      // Without its pool's start, a node's return is dated only by its own Ready condition.
      const back =
        phase === 'done' && config.ready ? ifAfter(config.readyChangedAt, update.startedAt) : undefined;
      // A NodePool's new node is finishing from when it registers.
      if (phase !== 'finishing' || config.ready) consider(NODE_MOVES[phase], name, since ?? back);
    }
  } else if (update.release.change === 'version' || update.kind === 'install') {
    const machineConfig = update.operators.find(
      ({ name, state }) => name === MACHINE_CONFIG && state === 'updating',
    );
    const begun = ifAfter(changedTo(machineConfig?.operator, 'Progressing', 'True'), update.startedAt);
    // Once the last run level has begun, another operator's flip is no step of the update.
    if (begun !== undefined && update.kind !== 'install') consider('operator-started', MACHINE_CONFIG, begun);
    else
      for (const operator of update.operators)
        consider('operator-finished', operator.name, finishedAt(operator, update.startedAt));
  }
  return last;
}
