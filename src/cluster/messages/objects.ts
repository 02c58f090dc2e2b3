import { uniqueBy } from '../../shared/ordering';
import { API_KINDS, API_RESOURCES, isApiKind, needsGroup } from '../kinds';
import type { Resource } from '../resource';
import { isPlatformNamespace } from '../safeguards';
import { NAME } from './operators';

/** Messages write a kind in any case, and often as its plural. These only restore the spelling of those that are not read. */
const SPELLINGS =
  'Secret|Service|Route|Namespace|ServiceAccount|Role|RoleBinding|ClusterRole|ClusterRoleBinding|StorageClass|PrometheusRule|ServiceMonitor|CredentialsRequest|ImageStream|NetworkPolicy|CronJob';

const KNOWN_KINDS = [...API_KINDS.filter((kind) => !needsGroup(kind)), ...SPELLINGS.split('|')];

function knownKind(word: string): string | undefined {
  const singular = (name: string): string =>
    name
      .toLowerCase()
      .replace(/ies$/, 'y')
      .replace(/(?<=ss)es$|(?<!s)s$/, '');
  return KNOWN_KINDS.find((kind) => singular(kind) === singular(word));
}

/** The kind for `deployments.apps`, `Route.route.openshift.io` or `configmap`. Any other stays as `oc` takes it. */
export function kindNamed(type: string): string {
  const [word = '', ...group] = type.split('.');
  const kind = knownKind(word) ?? type;
  const isOfOtherGroup = isApiKind(kind) && group.length > 0 && API_RESOURCES[kind].group !== group.join('.');
  return isOfOtherGroup ? type : kind;
}

const TYPE = '(?<type>[A-Za-z]{3,63}(?:\\.[a-z][a-z0-9.-]{1,100})?)';
const NAMESPACE = '(?<namespace>[a-z][a-z0-9-]{0,62})';
const OBJECT = `(?<name>${NAME})`;
const IN_NAMESPACE = `(?: in (?:the )?namespace "?${NAMESPACE})?`;
const forms = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'g'));

/** The API server and its clients word these alike for every kind. Those that give the namespace come first. */
const API_FORMS = forms(
  `Kind=${TYPE}\\) /?(?:${NAMESPACE}/)?${OBJECT}`,
  `\\b${TYPE}/${OBJECT} -n ${NAMESPACE}`,
  `\\b${TYPE} "${OBJECT}" (?:not found|is invalid|is forbidden|already exists)(?:[^\\n]{0,400}? in the namespace "${NAMESPACE})?`,
  `\\boc edit ${TYPE}[ /]${OBJECT}`,
  `cannot be fulfilled on ${TYPE} "${OBJECT}"`,
  `\\((?:get|put|patch|delete) ${TYPE} ${OBJECT}\\)`,
);

/** Each Operator has its own way, in which only a capital or a known spelling tells a kind from any other word. */
const OPERATOR_FORMS = forms(
  `\\b${TYPE}(?<!Rollout)(?:Rollout of| failed:)? "?/?${NAMESPACE}/${OBJECT}`,
  `"${NAMESPACE}/${OBJECT}" ${TYPE}`,
  `\\b${TYPE}/(?<name>[a-z0-9-]{1,253})\\.(?<namespace>openshift-[a-z0-9-]{1,53})`,
  `\\b${TYPE}(?: "|/)${OBJECT}"?${IN_NAMESPACE}`,
);

/** A namespaced object whose message does not say where it is, or one of a kind whose scope is not known. */
export const lacksNamespace = ({ kind, namespace }: Resource): boolean =>
  !namespace && (!isApiKind(kind) || API_RESOURCES[kind].namespaced);

/** The objects that a message is about. Pods and nodes are left out, since their own status says more. */
export function objectsNamedIn(message = ''): Resource[] {
  // The object in a request that failed on its way is not what is wrong.
  const text = message
    .slice(0, 4000)
    .replaceAll('\\', '')
    .replace(/https?:\S+/g, '');
  const matches = (all: RegExp[]): Partial<Record<string, string>>[] =>
    all.flatMap((form) => [...text.matchAll(form)].map(({ groups = {} }) => groups));
  const loose = matches(OPERATOR_FORMS).filter(
    ({ type = '', namespace }) =>
      knownKind(type.replace(/\..*/, '')) ?? (/^[A-Z]/.test(type) && isPlatformNamespace(namespace)),
  );
  const found = [...matches(API_FORMS), ...loose].map(({ type = '', name = '', namespace }) => ({
    kind: kindNamed(type),
    name: name.replace(/\.$/, ''),
    ...(namespace && { namespace }),
  }));
  const located = found.sort((a, b) => Number(!a.namespace) - Number(!b.namespace));
  // A form without a namespace can take one for a name.
  const isPart = ({ name, namespace }: Resource): boolean =>
    !namespace && found.some((one) => one.namespace === name || name.endsWith(`.${one.namespace ?? '/'}`));
  return uniqueBy(located, ({ kind, name }) => `${kind}/${name}`).filter(
    (one) => one.kind !== 'Pod' && one.kind !== 'Node' && !isPart(one),
  );
}

/** The nodes whose fsync is about as slow as the worst, from the etcd operator's event. */
export function slowDisksIn(message = ''): string[] {
  const members = [
    ...message.slice(0, 4000).matchAll(new RegExp(`etcd-(${NAME})=(\\d{1,9}\\.\\d{1,9})`, 'g')),
  ];
  const worst = Math.max(...members.map((match) => Number(match[2])));
  return members.flatMap(([, node, seconds]) => (node && Number(seconds) >= worst / 2 ? [node] : []));
}
