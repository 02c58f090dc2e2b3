import { conditionIf } from '../cluster/conditions';
import type { ClusterOperator } from '../cluster/objects';
import { ADMIN_ACKS, ADMIN_GATES, OPERATORS } from '../cluster/queries';
import { sortedByName } from '../shared/ordering';
import { type Gap, gapsIn, type Reader } from './reader';

export interface Gate {
  key: string;
  text: string;
}

/** What lies behind ClusterVersion's Upgradeable=False. */
export interface UpgradeableEvidence {
  /** Add-ons count too. Newer clusters do not name the operator, so its own condition is what tells. */
  operators: ClusterOperator[];
  /** The gates of the current minor version with no acknowledgement in sight. */
  openGates: Gate[];
  areGatesRead: boolean;
  /** Without the acknowledgements, every gate looks open. */
  areAcksRead: boolean;
  gateGaps: Gap[];
}

export function readUpgradeable(reader: Reader): UpgradeableEvidence {
  const [gates, acks] = [reader.ask(ADMIN_GATES), reader.ask(ADMIN_ACKS)];
  const minor = /^\d+\.\d+/.exec(reader.update.release.version ?? '')?.[0] ?? '';
  const all = acks.state === 'loading' ? [] : Object.entries(gates.items[0]?.data ?? {}).sort();
  return {
    operators: sortedByName(
      reader.ask(OPERATORS).items.filter((operator) => conditionIf(operator, 'Upgradeable', 'False')),
    ),
    openGates: all
      .filter(([key]) => key.startsWith(`ack-${minor}-`) && acks.items[0]?.data?.[key] !== 'true')
      .map(([key, text]) => ({ key, text })),
    areGatesRead: gates.state === 'ready',
    areAcksRead: acks.state === 'ready',
    gateGaps: gapsIn(gates, acks),
  };
}
