import type { Finding } from '../../advice/explain';
import { isAbout, isAboutPool } from '../blame';
import type { Diagnosis } from '../diagnose';
import type { NodeRow } from '../node-rows';
import type { OperatorRow } from '../operator-rows';
import type { PoolRow } from '../pool-rows';
import { type ShownFinding, shownFinding } from '../shown-finding';
import { conditionStatements, type Statement } from './entries';
import { type NodeDetails, nodeDetails } from './node-details';
import { type OperatorDetails, operatorDetails } from './operator-details';

/** The one object whose details are open. */
export interface Focus {
  operator?: string | undefined;
  node?: string | undefined;
  pool?: string | undefined;
}

export type Details = { findings: ShownFinding[] } & (
  | ({ of: 'operator'; row: OperatorRow } & OperatorDetails)
  | ({ of: 'node'; row: NodeRow } & NodeDetails)
  | { of: 'pool'; row: PoolRow; conditions: Statement[] }
  | { of: 'nothing'; reason: string }
);

const named = <T extends { name: string }>(all: readonly T[], wanted: string): T | undefined =>
  all.find(({ name }) => name === wanted);

export function focusDetails(
  { operator, node, pool }: Focus,
  rows: { operators: OperatorRow[]; nodes: NodeRow[]; pools: PoolRow[] },
  diagnosis: Diagnosis,
): Details | undefined {
  const { update, t } = diagnosis;
  const findingsThat = (test: (finding: Finding) => boolean): ShownFinding[] =>
    diagnosis.findings.filter(test).map((finding) => shownFinding(finding, update));
  const nothing = (reason: string): Details => ({ of: 'nothing', reason, findings: [] });

  if (operator) {
    const [status, row] = [named(update.operators, operator), named(rows.operators, operator)];
    if (!status || !row)
      return nothing(
        update.operatorsState === 'ready'
          ? t('No cluster Operator of that name is part of the release.')
          : t('No cluster Operator of that name can be read.'),
      );
    const findings = findingsThat((finding) => isAbout(finding, 'ClusterOperator', operator));
    return { of: 'operator', row, findings, ...operatorDetails(status, diagnosis) };
  }
  if (node) {
    const [status, row] = [named(update.nodes, node), named(rows.nodes, node)];
    if (!status || !row) return nothing(t('No node of that name can be read.'));
    const findings = findingsThat((finding) => isAbout(finding, 'Node', node));
    return { of: 'node', row, findings, ...nodeDetails(status, diagnosis) };
  }
  if (!pool) return undefined;
  const [status, row] = [named(update.pools, pool), named(rows.pools, pool)];
  if (!status || !row) return nothing(t('No MachineConfigPool of that name can be read.'));
  const findings = findingsThat((finding) => isAboutPool(finding, status));
  return { of: 'pool', row, findings, conditions: conditionStatements(status.pool) };
}
