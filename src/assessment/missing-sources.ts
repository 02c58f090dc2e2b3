import { oc } from '../advice/commands';
import { roleFor } from '../advice/missing-data';
import { API_RESOURCES, DEFINITIONS, isApiKind, type Kind } from '../cluster/kinds';
import type { SourceState } from '../cluster/snapshot';
import { sentences } from '../shared/format';
import type { Translate } from '../shared/translate';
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

function remedyOf(
  kind: Kind,
  state: SourceState,
  isEssential: boolean,
  t: Translate,
): Pick<MissingSource, 'text' | 'command'> {
  if (!isApiKind(kind)) {
    const role = roleFor(kind);
    return {
      text:
        state === 'forbidden'
          ? t('You need permission to read alerts, which the role {{role}} gives.', { role })
          : t(
              'No alerts could be read. Cluster monitoring has to be running, and you need the role {{role}}.',
              { role },
            ),
    };
  }
  const { plural, group, namespaced } = API_RESOURCES[kind];
  const resource = [plural, group].filter(Boolean).join('.');
  if (state === 'forbidden')
    return {
      text: t('You need permission to get, list and watch {{resource}}, which the role {{role}} gives.', {
        resource,
        role: roleFor(kind),
      }),
    };
  return {
    text:
      state === 'partial'
        ? t('Only some {{resource}} have been read.', { resource })
        : t('No {{resource}} could be read.', { resource }),
    // Other kinds may hold secrets, and a table is enough to see why they cannot be read.
    command: oc('get', resource, ...(namespaced ? ['-A'] : []), ...(isEssential ? ['-o', 'yaml'] : [])).line,
  };
}

/** What could not be read, and what it would add. Kinds that many clusters simply lack are left out. */
export function missingSources({ sources, snapshot, update, t }: Diagnosis): MissingSource[] {
  const essentials: Kind[] = [...countedKinds(update), 'ClusterOperator'];
  const forbidden = new Set(
    [...snapshot.values()].filter(({ state }) => state === 'forbidden').map(({ query }) => query.kind),
  );
  // The API server refuses a kind before it says that there is none, and the forecast asks every cluster for these.
  const usesVirtualization =
    update.nodes.some(({ node }) => node.metadata.labels?.['kubevirt.io/schedulable'] !== undefined) ||
    [...snapshot.values()].some(({ query }) => query.kind === 'VirtualMachineInstance' && query.namespace);
  return (Object.entries(sources) as [Kind, SourceState][])
    .filter(([kind]) => kind !== 'VirtualMachineInstance' || usesVirtualization)
    .map(([kind, state]) => ({
      kind,
      state: forbidden.has(kind) ? 'forbidden' : state,
      essential: essentials.includes(kind),
    }))
    .filter(
      ({ state, essential }) =>
        state === 'forbidden' ||
        state === 'failed' ||
        (essential && (state === 'absent' || state === 'partial')),
    )
    .map(({ kind, state, essential }) => {
      const { text, command } = remedyOf(kind, state, essential, t);
      return { kind, essential, text: sentences(text, DEFINITIONS[kind].purpose(t)), command };
    })
    .sort((a, b) => Number(b.essential) - Number(a.essential));
}
