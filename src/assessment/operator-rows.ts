import { conditionIf } from '../cluster/conditions';
import { readOperators } from '../diagnosis/detect/operator/evidence';
import { nameList, sentences } from '../shared/format';
import type { Time } from '../shared/time';
import type { Translate } from '../shared/translate';
import { stateSince } from '../update/operator-times';
import type { OperatorHealth, OperatorState, OperatorStatus } from '../update/operators';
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

function operatorMessage(
  { operator, unhealthyCondition, laggingOperands }: OperatorStatus,
  t: Translate,
): string {
  const own = (unhealthyCondition ?? conditionIf(operator, 'Progressing', 'True'))?.message;
  const operands = laggingOperands.map(({ name, version }) => `${name} ${version}`);
  return sentences(
    operands.length > 0 &&
      t('Operands still at an older version: {{operands}}.', { operands: nameList(operands, t) }),
    own,
  );
}

/** In the order that the update takes them. */
export function operatorRows(diagnosis: Diagnosis): OperatorRow[] {
  const { update, findings, t } = diagnosis;
  const blamed = blameByName(findings, 'ClusterOperator');
  return update.operators.map((status) => {
    const { name, state, health, version } = status;
    return {
      name,
      state,
      isUnchanged: status.notAwaited === 'same-version' && state === 'updated',
      health,
      version,
      since: stateSince(status, update, readOperators(diagnosis).get(name)?.newPodAt),
      message: operatorMessage(status, t),
      blame: blamed.get(name),
    };
  });
}
