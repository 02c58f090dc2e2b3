import type { NodeInfo } from '../cluster/objects';
import { readNodes } from '../diagnosis/detect/node/evidence';
import type { Time } from '../shared/time';
import type { Translate } from '../shared/translate';
import { nodeSoftware } from '../update/node-software';
import { phaseSince } from '../update/node-steps';
import { isMoving, type NodePhase, type NodeStatus } from '../update/nodes';
import type { PoolStatus } from '../update/pools';
import { type Blame, blameByName } from './blame';
import type { Diagnosis } from './diagnose';

export interface NodeRow {
  name: string;
  pool: string | undefined;
  phase: NodePhase;
  /** Its turn has come and it has not finished: it is moving, or has failed. */
  isInFlight: boolean;
  since: Time;
  version: string | undefined;
  software: NodeInfo | undefined;
  /** What it has yet to boot, once another node of its pool shows that. */
  nextSoftware: NodeInfo | undefined;
  message: string;
  blame: Blame | undefined;
}

export const isInFlight = (node: NodeStatus): boolean => isMoving(node) || node.phase === 'failed';

export const nodePhaseSince = (node: NodeStatus, diagnosis: Diagnosis): Time =>
  phaseSince(node, diagnosis.update, readNodes(diagnosis).get(node.name)?.records);

function messageOf(node: NodeStatus, t: Translate): string {
  const { config, phase } = node;
  if (phase === 'failed') return config.reason;
  if (isMoving(node)) return '';
  if (!config.ready) return t('Not ready');
  return config.cordoned ? t('Cordoned') : (config.pressure ?? '');
}

/** By name. */
export function nodeRows(diagnosis: Diagnosis): NodeRow[] {
  const { update, findings, t } = diagnosis;
  const blamed = blameByName(findings, 'Node');
  const pools = new Map<string | undefined, PoolStatus>(update.pools.map((pool) => [pool.name, pool]));
  return update.nodes.map((status) => {
    const { name, node, pool, phase, version, reached } = status;
    return {
      name,
      pool,
      phase,
      isInFlight: isInFlight(status),
      since: nodePhaseSince(status, diagnosis),
      version,
      software: node.status?.nodeInfo,
      nextSoftware: reached ? undefined : nodeSoftware(status, pools.get(pool)).after,
      message: messageOf(status, t),
      blame: blamed.get(name),
    };
  });
}
