import { API_RESOURCES, DEFINITIONS, isApiKind, type Kind } from '../../cluster/kinds';
import { fieldSelectorText, type Query } from '../../cluster/query';
import { selectorText } from '../../cluster/selectors';
import type { Gap } from '../../evidence/reader';
import { uniqueBy } from '../../shared/ordering';
import type { Translate } from '../../shared/translate';
import type { Step } from '../finding';
import { oc, type ReadingCommand } from './commands';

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
    '-o',
    'yaml',
  ] as const;
  return namespace ? oc('-n', namespace, 'get', ...words) : oc('get', ...words);
}

function roleFor(kind: Kind): string {
  if (!isApiKind(kind)) return 'cluster-monitoring-view';
  return DEFINITIONS[kind].clusterReader === 'no' ? 'update-status-plugin-reader' : 'cluster-reader';
}

/** For each kind or named object that is missing, the role or the command that supplies it. */
export const gapSteps = (gaps: readonly Gap[], t: Translate, most = MAX_KINDS): Step[] =>
  uniqueBy(gaps, ({ query, state }) => [query.kind, state !== 'forbidden' && query.name].join())
    .slice(0, most)
    .map(({ query, state }) => {
      const values = {
        kind: query.kind,
        role: roleFor(query.kind),
      };
      if (query.kind === 'Alert' && state !== 'forbidden')
        return {
          text: t(
            "Check the firing alerts yourself, in the console's Observe section. A must-gather includes them.",
          ),
        };
      return {
        text:
          state === 'forbidden'
            ? t(
                'Ask for the cluster role {{role}}, or have someone who has it read the {{kind}} objects',
                values,
              )
            : t('Read the {{kind}} objects. For a report on saved files, add this output to them', values),
        command: getCommand(query),
      };
    });
