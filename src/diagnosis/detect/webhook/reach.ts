// Which of the requests that an update makes a webhook is asked about, by its rules and its selectors.
import type { LabelSelector } from '../../../cluster/kinds/fields';
import type { Pod } from '../../../cluster/objects';
import { isPlatformNamespace } from '../../../cluster/safeguards';
import { selectedBy, selects, termCount } from '../../../cluster/selectors';
import { type MissingData, missingIn, type Reader } from '../../reader';
import { admitsNew, type PodRequest, type Webhook } from './configurations';

export interface Reach {
  intercepts: (pod: Pod, request: PodRequest) => boolean;
  /** The platform's own requests among them, the most telling first. Selectors that cannot be judged are taken to match. */
  ofPlatform: (PodRequest | 'platform-objects')[];
  missing: MissingData[];
}

const NAMESPACED_GROUP = /^(apps|batch|policy|monitoring\.coreos\.com|route\.openshift\.io)$/;
const KUBERNETES_GROUP =
  /^(admissionregistration|apiextensions|apiregistration|certificates|coordination|discovery|flowcontrol\.apiserver|networking|rbac\.authorization|scheduling|storage)\.k8s\.io$/;
const OPENSHIFT_GROUP =
  /^((.*\.)?operator|config|console|image|machine|machineconfiguration|oauth|security)\.openshift\.io$/;
/** What an update writes of the core group, and what else a rule for any group is likely to name. */
const NAMESPACED =
  /^(configmaps|secrets|services|serviceaccounts|deployments|daemonsets|replicasets|jobs|roles|rolebindings)$/;
const CLUSTER_SCOPED = /^(nodes|namespaces|clusterroles|clusterrolebindings|customresourcedefinitions)\b/;
const NAME_LABEL = 'kubernetes.io/metadata.name';

/** A namespaceSelector does not spare an object that has no namespace. */
export function admitsPlatformObjects(
  { definition: { rules = [] } }: Webhook,
  inNamespaces: boolean,
): boolean {
  return rules.some(({ operations = [], apiGroups = [], resources = [], scope }) => {
    if (operations.every((one) => one === 'DELETE' || one === 'CONNECT')) return false;
    const names = (pattern: RegExp): boolean =>
      resources.some((one) => one.startsWith('*') || pattern.test(one));
    const [namespaced, clusterScoped] = [inNamespaces && scope !== 'Cluster', scope !== 'Namespaced'];
    return apiGroups.some((group) => {
      if (group === '' || group === '*')
        return (namespaced && names(NAMESPACED)) || (clusterScoped && names(CLUSTER_SCOPED));
      if (NAMESPACED_GROUP.test(group)) return namespaced;
      const isOfPlatform = KUBERNETES_GROUP.test(group) || OPENSHIFT_GROUP.test(group);
      return isOfPlatform && (namespaced || clusterScoped) && resources.some((one) => one !== 'ingresses');
    });
  });
}

/** With no list of namespaces, only a selector that names its own can be told to spare the platform's. */
function mayMatchPlatform({ matchLabels, matchExpressions }: LabelSelector): boolean {
  const listed = matchExpressions?.find(
    ({ key, operator }) => key === NAME_LABEL && operator === 'In',
  )?.values;
  const named = matchLabels?.[NAME_LABEL];
  return (named === undefined ? listed : [named])?.some(isPlatformNamespace) ?? true;
}

export function readReach(webhook: Webhook, { ask }: Reader): Reach {
  const { namespaceSelector = {}, objectSelector = {} } = webhook.definition;
  const isSelective = termCount(namespaceSelector) > 0;
  const all = ask({ kind: 'Namespace', listOnly: true }, isSelective);
  const matched = new Set(selectedBy(namespaceSelector, all.items).map(({ metadata }) => metadata.name));
  const hasPlatform =
    all.state === 'ready' ? [...matched].some(isPlatformNamespace) : mayMatchPlatform(namespaceSelector);
  const requests = (['evictions', 'pods'] as const).filter((request) => admitsNew(webhook, request));
  const objects = admitsPlatformObjects(webhook, hasPlatform) ? (['platform-objects'] as const) : [];
  return {
    intercepts: ({ metadata: { namespace = '', labels } }, request) =>
      requests.includes(request) &&
      (!isSelective || matched.has(namespace)) &&
      // An Eviction is an object of its own, with no labels.
      selects(objectSelector, request === 'pods' ? labels : {}),
    // The platform's objects do not carry the labels by which an add-on is asked for.
    ofPlatform: selects(objectSelector, {}) ? [...(hasPlatform ? requests : []), ...objects] : [],
    missing: isSelective ? missingIn(all) : [],
  };
}
