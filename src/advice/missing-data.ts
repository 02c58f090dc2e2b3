import { API_RESOURCES, DEFINITIONS, isApiKind, type Kind, resourceName } from '../cluster/kinds';
import type { ApiDefinition } from '../cluster/kinds/definition';
import { selectorText } from '../cluster/selectors';
import { fieldSelectorText, type Query, type SourceState } from '../cluster/snapshot';
import type { MissingData } from '../diagnosis/reader';
import { uniqueBy } from '../shared/ordering';
import { sentences, type Translate } from '../shared/text';
import type { Worded } from './actions/action';
import { oc, type ReadingCommand } from './commands';
import type { Step } from './steps';

const MAX_KINDS = 3;

/** The command that reads what a query asks for. */
function getCommand({ kind, namespace, name, labels, fields }: Query): ReadingCommand | undefined {
  if (!isApiKind(kind)) return undefined;
  const resource = resourceName(kind);
  const { namespaced } = API_RESOURCES[kind];
  // Only a list of all pods can show that it is whole.
  const isOfAllPods = kind === 'Pod' && !namespace && labels !== undefined;
  const words = [
    name ? `${resource}/${name}` : resource,
    ...(namespaced && !namespace ? ['-A'] : []),
    ...(labels && !isOfAllPods ? [`--selector=${selectorText(labels)}`] : []),
    ...(fields && !isOfAllPods ? [`--field-selector=${fieldSelectorText(fields)}`] : []),
  ] as const;
  return namespace ? oc('-n', namespace, 'get', ...words, '-o', 'yaml') : oc('get', ...words, '-o', 'yaml');
}

/** The role that grants a kind: OpenShift's own where it does, and else one of the chart's. */
export function roleFor(kind: Kind): string {
  if (!isApiKind(kind)) return 'cluster-monitoring-view';
  const { clusterReader, role }: ApiDefinition = DEFINITIONS[kind];
  if (!clusterReader) return 'cluster-reader';
  return role ? 'update-status-plugin-machine-config-reader' : 'update-status-plugin-reader';
}

/** For each kind or named object that is missing, the role or the command that supplies it. */
export const missingDataSteps = (missing: readonly MissingData[], t: Translate, most = MAX_KINDS): Step[] =>
  uniqueBy(missing, ({ query, state }) => [query.kind, state !== 'forbidden' && query.name].join())
    .slice(0, most)
    .map(({ query, state }) => {
      const values = { kind: query.kind, role: roleFor(query.kind) };
      const command = getCommand(query);
      const ask = t(
        'Ask for the cluster role {{role}}, or have someone who has it read the {{kind}} objects',
        values,
      );
      const read = command
        ? t('Read the {{kind}} objects. For a report on saved files, add this output to them', values)
        : t(
            "Check the firing alerts yourself, in the console's Observe section. A must-gather includes them.",
          );
      return { text: state === 'forbidden' ? ask : read, command };
    });

/** Why a whole kind cannot be read, with the command that supplies it or shows why. */
export function unreadKindStep(kind: Kind, state: SourceState, isEssential: boolean, t: Translate): Worded {
  const role = roleFor(kind);
  if (!isApiKind(kind)) {
    const away = t(
      'No alerts could be read. Cluster monitoring has to be running, and you need the role {{role}}.',
      { role },
    );
    const refused = t('You need permission to read alerts, which the role {{role}} gives.', { role });
    return { text: state === 'forbidden' ? refused : away };
  }
  const values = { resource: resourceName(kind), role };
  if (state === 'forbidden')
    return {
      text: t(
        'You need permission to get, list and watch {{resource}}, which the role {{role}} gives.',
        values,
      ),
    };
  const text =
    state === 'partial'
      ? t('Only some {{resource}} have been read.', values)
      : t('No {{resource}} could be read.', values);
  // Other kinds may hold secrets, and a table is enough to see why they cannot be read.
  const flags = [...(API_RESOURCES[kind].namespaced ? ['-A'] : []), ...(isEssential ? ['-o', 'yaml'] : [])];
  return { text, command: oc('get', values.resource, ...flags) };
}

/** Says why evidence is missing, so that its absence is not read as health. */
export function missingSentence([missing]: readonly MissingData[], t: Translate): string | undefined {
  if (!missing) return undefined;
  const { kind } = missing.query;
  if (missing.state === 'forbidden')
    return t('You do not have permission to read {{kind}} objects.', { kind });
  if (missing.state === 'partial') return t('Only some {{kind}} objects could be read.', { kind });
  return missing.state === 'loading' || missing.state === 'not-asked'
    ? t('The {{kind}} objects have not been read yet.', { kind })
    : t('No {{kind}} objects could be read.', { kind });
}

export const hiddenCauseSentence = (missing: readonly MissingData[], t: Translate): string | false =>
  missing.length > 0 && sentences(missingSentence(missing, t), t('The cause may be there.'));
