import type { NodeInfo } from '../cluster/objects';
import { readNodes } from '../diagnosis/detect/node/evidence';
import { memoize } from '../shared/memoize';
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

const plainRow = memoize((status: NodeStatus, t: Translate, nextSoftware: NodeInfo | undefined): NodeRow => ({
  name: status.name,
  pool: status.pool,
  phase: status.phase,
  isInFlight: isInFlight(status),
  since: status.since,
  version: status.version,
  software: status.config.software,
  nextSoftware,
  message: nodeMessage(status, t),
  blame: undefined,
}));

/** Sorted by name. A node that has not changed keeps its row, unless other objects date or blame it. */
export function nodeRows(diagnosis: Diagnosis): NodeRow[] {
  const { update, findings, t } = diagnosis;
  const blamed = blameByName(findings, 'Node');
  return update.nodes.map((status) => {
    const row = plainRow(
      status,
      t,
      status.reached ? undefined : nodeSoftware(status, poolFor(status, update)).after,
    );
    const [since, blame] = [nodePhaseSince(status, diagnosis), blamed.get(status.name)];
    return since === row.since && !blame ? row : { ...row, since, blame };
  });
}
