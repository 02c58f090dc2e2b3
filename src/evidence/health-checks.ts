import type { MachineHealthCheck } from '../cluster/objects';
import { OPERATORS } from '../cluster/queries';
import { sortedByName } from '../shared/ordering';
import { type Gap, gapsIn, isPreflight, type Reader } from './reader';

export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';

export interface HealthCheckEvidence {
  /** Those that would replace a node that is not ready. */
  active: MachineHealthCheck[];
  hasMachineApi: boolean;
  gaps: Gap[];
}

const isActive = ({ metadata, spec, status }: MachineHealthCheck): boolean =>
  metadata.annotations?.[PAUSED_ANNOTATION] === undefined &&
  status?.expectedMachines !== 0 &&
  (spec?.unhealthyConditions ?? []).some(({ type }) => type === 'Ready');

export function readHealthChecks(reader: Reader): HealthCheckEvidence {
  const operators = reader.ask(OPERATORS);
  // A kind that is absent may only be missing from a dump, so the cluster Operator is what tells.
  const hasMachineApi =
    reader.update.topology !== 'hosted' &&
    (operators.state !== 'ready' || operators.items.some(({ metadata }) => metadata.name === 'machine-api'));
  const checks = reader.ask({ kind: 'MachineHealthCheck' }, hasMachineApi && isPreflight(reader));
  return { active: sortedByName(checks.items.filter(isActive)), hasMachineApi, gaps: gapsIn(checks) };
}
