import { conditionIf } from '../cluster/conditions';
import type { Pod, VirtualMachineInstanceMigration } from '../cluster/objects';
import { podOwner } from '../cluster/pod-fault';
import { podsIn } from '../cluster/queries';
import { sortedByName } from '../shared/ordering';
import { ifAfter, parseTime } from '../shared/time';
import type { Blocker, Drain } from './drains';
import { type FaultyPod, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, type Reader } from './reader';

/** The attempts to move a virtual machine off a draining node. */
export interface MigrationEvidence {
  blocker: Blocker;
  /** The pod that would receive the machine, if it does not start. */
  target: FaultyPod | undefined;
  /** Since the drain began. */
  failed: VirtualMachineInstanceMigration[];
  gaps: Gap[];
}

const LAUNCHERS = { matchLabels: { 'kubevirt.io': 'virt-launcher' } };

function readMigration(blocker: Blocker, reader: Reader): MigrationEvidence {
  const { pod, drainSince } = blocker;
  const { namespace = '' } = pod.metadata;
  const machine = podOwner(pod)?.name;
  const isTarget = (other: Pod): boolean =>
    podOwner(other)?.name === machine && other.metadata.name !== pod.metadata.name;
  const migrations = reader.ask({ kind: 'VirtualMachineInstanceMigration', namespace });
  const launchers = reader.ask(podsIn(namespace, LAUNCHERS));
  return {
    blocker,
    gaps: gapsIn(migrations, launchers),
    target: readFaultyPods(launchers.items.filter(isTarget), reader)[0],
    failed: sortedByName(migrations.items).filter(
      ({ metadata, spec, status }) =>
        spec?.vmiName === machine &&
        status?.phase === 'Failed' &&
        ifAfter(parseTime(metadata.creationTimestamp), drainSince ?? 0),
    ),
  };
}

export const readMigrations = (drains: readonly Drain[], reader: Reader): MigrationEvidence[] =>
  drains
    .flatMap(({ blockers }) => blockers)
    .filter(
      ({ obstacle, virtualMachine }) =>
        obstacle === 'virtual-machine' && !conditionIf(virtualMachine, 'LiveMigratable', 'False'),
    )
    .map((blocker) => readMigration(blocker, reader));
