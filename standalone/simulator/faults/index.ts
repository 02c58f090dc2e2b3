import { seededRandom } from '../random';
import type { ClusterSpec } from '../spec';
import { ordinarySpec } from '../varied';
import { ADMISSION_FAULTS } from './admission-faults';
import { BACKUP_FAULTS } from './backup-faults';
import { DRAIN_FAULTS } from './drain-faults';
import type { FaultDefinition } from './fault';
import { NODE_FAILURES } from './node-failures';
import { NODE_FAULTS } from './node-faults';
import { OPERAND_FAULTS } from './operand-faults';
import { OPERATOR_FAULTS } from './operator-faults';
import { POOL_FAULTS } from './pool-faults';
import { RELEASE_FAULTS } from './release-faults';
import { REQUEST_FAULTS } from './request-faults';
import { SAFEGUARD_FAULTS } from './safeguard-faults';
import { SHARED_FAULTS } from './shared-faults';

export interface Fault extends FaultDefinition {
  /** A cluster with this fault. The seed varies the cluster and the moment of the fault. */
  spec(seed: number, lasts?: number): ClusterSpec;
}

const withSpec = (fault: FaultDefinition): Fault => ({
  ...fault,
  spec(seed, lasts) {
    const spec = {
      ...ordinarySpec(seed),
      fault: { name: fault.name, at: seededRandom(seed).between(fault.name, 0, 1), lasts },
    };
    return fault.requires?.(spec) ?? spec;
  },
});

export const FAULTS: readonly Fault[] = [
  ...OPERATOR_FAULTS,
  ...OPERAND_FAULTS,
  ...SHARED_FAULTS,
  ...ADMISSION_FAULTS,
  ...DRAIN_FAULTS,
  ...SAFEGUARD_FAULTS,
  ...NODE_FAULTS,
  ...NODE_FAILURES,
  ...POOL_FAULTS,
  ...REQUEST_FAULTS,
  ...BACKUP_FAULTS,
  ...RELEASE_FAULTS,
].map(withSpec);

export function faultNamed(name: string): Fault {
  const fault = FAULTS.find((candidate) => candidate.name === name);
  if (!fault)
    throw new Error(`No fault is called ${name}. There are: ${FAULTS.map((each) => each.name).join(', ')}`);
  return fault;
}
