import { API_RESOURCES, DEFINITIONS, isApiKind, type Kind } from '../cluster/kinds';
import type { ApiDefinition } from '../cluster/kinds/definition';
import { fieldSelectorText, type Query } from '../cluster/query';
import { selectorText } from '../cluster/selectors';
import type { MissingData } from '../diagnosis/reader';
import { uniqueBy } from '../shared/ordering';
import type { Translate } from '../shared/translate';
import { oc, type ReadingCommand } from './commands';
import type { Step } from './steps';

const MAX_KINDS = 3;

/** The command that reads what a query asks for. */
function getCommand({ kind, namespace, name, labels, fields }: Query): ReadingCommand | undefined {
  if (!isApiKind(kind)) return undefined;
  const { plural, group, namespaced } = API_RESOURCES[kind];
  const resource = [plural, group].filter(Boolean).join('.');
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
  if (clusterReader === 'yes') return 'cluster-reader';
  return role ? 'update-status-plugin-machine-config-reader' : 'update-status-plugin-reader';
}

/** For each kind or named object that is missing, the role or the command that supplies it. */
export const missingDataSteps = (missing: readonly MissingData[], t: Translate, most = MAX_KINDS): Step[] =>
  uniqueBy(missing, ({ query, state }) => [query.kind, state !== 'forbidden' && query.name].join())
    .slice(0, most)
    .map(({ query, state }) => {
      const [values, command] = [{ kind: query.kind, role: roleFor(query.kind) }, getCommand(query)];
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
