import { conditionIf } from '../cluster/conditions';
import type { Time } from '../cluster/time';
import { stateSince } from '../update/operator-times';
import type { OperatorHealth, OperatorState } from '../update/operators';
import { type Blame, blameByName } from './blame';
import type { Diagnosis } from './diagnose';

export interface OperatorRow {
  name: string;
  state: OperatorState;
  /** The release under way keeps its version, as a migration does, so the update does not wait for it. */
  isUnchanged: boolean;
  health: OperatorHealth;
  version: string | undefined;
  since: Time;
  message: string;
  blame: Blame | undefined;
}

/** In the order that the update takes them. */
export function operatorRows({ update, evidence, findings }: Diagnosis): OperatorRow[] {
  const blamed = blameByName(findings, 'ClusterOperator');
  return update.operators.map((status) => {
    const { name, operator, state, health, version, trouble } = status;
    return {
      name,
      state,
      isUnchanged: status.notAwaited === 'same-version',
      health,
      version,
      since: stateSince(status, update, evidence.operators.get(name)?.newPodAt),
      message: (trouble ?? conditionIf(operator, 'Progressing', 'True'))?.message ?? '',
      blame: blamed.get(name),
    };
  });
}
