import { isPodReady } from '../cluster/pod-fault';
import { MACHINE_CONFIG_CONTROLLER_PODS } from '../cluster/queries';
import { isWaitingForResume, poolLastMoved, type PoolStatus } from '../update/pools';
import { isRollingNodes } from '../update/update';
import { type FaultyPod, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, hasLasted, type Reader } from './reader';

/** The machine config controller, which picks, drains and uncordons nodes. */
export interface PoolControllerEvidence {
  /** The pools that have stood still for a while, though they wait for no reboot. */
  stillPools: PoolStatus[];
  /** Undefined while any of its pods is ready. */
  fault: FaultyPod | undefined;
  gaps: Gap[];
}

const STILL_MINUTES = 5;

export function readPoolController(reader: Reader): PoolControllerEvidence {
  const { update, now } = reader;
  const stillPools = (isRollingNodes(update) ? update.pools : []).filter(
    (pool) =>
      pool.unfinished &&
      !pool.nodePool &&
      !isWaitingForResume(pool) &&
      !pool.nodes.some(({ phase, config }) => phase === 'rebooting' && !config.ready) &&
      hasLasted(poolLastMoved(pool), STILL_MINUTES, now),
  );
  const pods = reader.ask(MACHINE_CONFIG_CONTROLLER_PODS, stillPools.length > 0);
  const fault = pods.items.some(isPodReady) ? undefined : readFaultyPods(pods.items, reader)[0];
  return { stillPools, fault, gaps: gapsIn(pods) };
}
