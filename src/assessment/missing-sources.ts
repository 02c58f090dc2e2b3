import { unreadKindStep } from '../advice/missing-data';
import { DEFINITIONS, type Kind } from '../cluster/kinds';
import type { SourceState } from '../cluster/snapshot';
import { isAddOnKind, readAddOnObjects } from '../diagnosis/detect/add-on/installed';
import { sentences } from '../shared/text';
import type { Diagnosis } from './diagnose';
import { countedKinds } from './sources';

export interface MissingSource {
  kind: Kind;
  /** The verdict or the percent rests on it. */
  essential: boolean;
  text: string;
  /** It supplies the source, or shows why it cannot be read. */
  command?: string;
}

/** What could not be read, and what it would add. Kinds that many clusters simply lack are left out. */
export function missingSources(diagnosis: Diagnosis): MissingSource[] {
  const { sources, snapshot, update, t } = diagnosis;
  const essentials: Kind[] = [...countedKinds(update), 'ClusterOperator'];
  const forbidden = new Set(
    [...snapshot.values()].filter(({ state }) => state === 'forbidden').map(({ query }) => query.kind),
  );
  // The API server refuses a kind before it says that there is none, and the forecast asks every cluster for these.
  const usesVirtualization =
    update.nodes.some(({ node }) => node.metadata.labels?.['kubevirt.io/schedulable'] !== undefined) ||
    [...snapshot.values()].some(({ query }) => query.kind === 'VirtualMachineInstance' && query.namespace);
  const missing = (Object.entries(sources) as [Kind, SourceState][]).flatMap(([kind, own]) => {
    const state = forbidden.has(kind) ? 'forbidden' : own;
    const essential = essentials.includes(kind);
    const matters = essential ? ['forbidden', 'failed', 'absent', 'partial'] : ['forbidden', 'failed'];
    if (!matters.includes(state) || (kind === 'VirtualMachineInstance' && !usesVirtualization)) return [];
    if (isAddOnKind(kind) && readAddOnObjects(kind, diagnosis).isAbsent) return [];
    const { text, command } = unreadKindStep(kind, state, t);
    return {
      kind,
      essential,
      text: sentences(text, DEFINITIONS[kind].purpose(t)),
      command: command && command.line,
    };
  });
  return missing.sort((a, b) => Number(b.essential) - Number(a.essential));
}
