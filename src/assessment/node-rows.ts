import type { NodeInfo } from '../cluster/objects';
import { readNodes } from '../diagnosis/detect/node/evidence';
import type { Time } from '../shared/time';
import type { Translate } from '../shared/translate';
import { nodeSoftware } from '../update/node-software';
import { phaseSince } from '../update/node-steps';
import { isMoving, type NodePhase, type NodeStatus } from '../update/nodes';
import { poolFor } from '../update/pools';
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

function nodeMessage(node: NodeStatus, t: Translate): string {
  const { config, phase } = node;
  if (phase === 'failed') return config.reason;
  if (isMoving(node)) return '';
  if (!config.ready) return t('Not ready');
  return config.cordoned ? t('Cordoned') : (config.pressure ?? '');
}

/** Sorted by name. */
export function nodeRows(diagnosis: Diagnosis): NodeRow[] {
  const { update, findings, t } = diagnosis;
  const blamed = blameByName(findings, 'Node');
  return update.nodes.map((status) => ({
    name: status.name,
    pool: status.pool,
    phase: status.phase,
    isInFlight: isInFlight(status),
    since: nodePhaseSince(status, diagnosis),
    version: status.version,
    software: status.config.software,
    nextSoftware: status.reached ? undefined : nodeSoftware(status, poolFor(status, update)).after,
    message: nodeMessage(status, t),
    blame: blamed.get(status.name),
  }));
}
