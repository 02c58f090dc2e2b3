import { API_RESOURCES, DEFINITIONS, isApiKind, type Kind, resourceName } from '../cluster/kinds';
import type { ApiDefinition } from '../cluster/kinds/definition';
import type { SourceState } from '../cluster/snapshot';
import type { MissingData } from '../diagnosis/reader';
import { groupBy, unique } from '../shared/ordering';
import { nameList, sentences, type Translate } from '../shared/text';
import type { Worded } from './actions/action';
import { oc, SNAPSHOT_COMMAND } from './commands';
import type { Steps } from './steps';

/** The role that grants a kind: OpenShift's own where it does, and else one of the chart's. */
export function roleFor(kind: Kind): string {
  if (!isApiKind(kind)) return 'cluster-monitoring-view';
  const { clusterReader, role }: ApiDefinition = DEFINITIONS[kind];
  if (!clusterReader) return 'cluster-reader';
  return role ? 'update-status-plugin-machine-config-reader' : 'update-status-plugin-reader';
}

/** The roles that would supply what is refused, and one command for all else. */
export function missingDataSteps(missing: readonly MissingData[], t: Translate): Steps {
  const byRole = groupBy(missing, ({ query, state }) => state === 'forbidden' && roleFor(query.kind));
  const steps = Array.from(byRole, ([role, all]) => {
    const kinds = nameList(unique(all.map(({ query }) => query.kind)), t, Infinity);
    if (role)
      return t(
        'Ask for the cluster role {{role}}, or for a snapshot from someone who has it, to read these: {{kinds}}.',
        { role, kinds },
      );
    const text = t(
      'These were not read in full: {{kinds}}. Save a snapshot of the cluster, and open that. If it cannot read them either, it says why',
      { kinds },
    );
    return { text, command: SNAPSHOT_COMMAND };
  });
  const text = t(
    "Check the firing alerts yourself, in the console's Observe section. A must-gather includes them.",
  );
  return byRole.get(false)?.some(({ query }) => query.kind === 'Alert') ? [...steps, text] : steps;
}

/** Why a whole kind cannot be read, with the command that supplies it or shows why. */
export function unreadKindStep(kind: Kind, state: SourceState, t: Translate): Worded {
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
  // A table is enough to see why a request fails, and holds no secrets.
  const table = oc('get', values.resource, ...(API_RESOURCES[kind].namespaced ? ['-A'] : []));
  return { text, command: state === 'failed' ? table : SNAPSHOT_COMMAND };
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
