// Which of the requests that an update makes a webhook is asked about, by its rules and its selectors.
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

const NAMESPACED_GROUP = /^(|apps|batch|policy|monitoring\.coreos\.com|route\.openshift\.io)$/;
const KUBERNETES_GROUP = /^(?!gateway|snapshot).*\.k8s\.io$/;
const OPENSHIFT_GROUP =
  /^((.*\.)?operator|config|console|image|machine|machineconfiguration|oauth|security)\.openshift\.io$/;
const CLUSTER_SCOPED = /^(\*|nodes|namespaces)/;
const LEFT_ALONE = /^(ingresses$|persistentvolumeclaims$|pods\b)/;

/** A namespaceSelector does not spare an object that has no namespace. */
export function admitsPlatformObjects(
  { definition: { rules = [] } }: Webhook,
  inNamespaces: boolean,
): boolean {
  return rules.some(({ operations = [], apiGroups = [], resources = [] }) => {
    const written = resources.filter((one) => !LEFT_ALONE.test(one));
    if (written.length === 0 || operations.every((one) => one === 'DELETE' || one === 'CONNECT'))
      return false;
    return apiGroups.some((group) =>
      NAMESPACED_GROUP.test(group)
        ? inNamespaces || (group === '' && written.some((one) => CLUSTER_SCOPED.test(one)))
        : group === '*' || KUBERNETES_GROUP.test(group) || OPENSHIFT_GROUP.test(group),
    );
  });
}

export function readReach(webhook: Webhook, { ask }: Reader): Reach {
  const { namespaceSelector = {}, objectSelector = {} } = webhook.definition;
  const isSelective = termCount(namespaceSelector) > 0;
  const all = ask({ kind: 'Namespace', listOnly: true }, isSelective);
  const matched = new Set(selectedBy(namespaceSelector, all.items).map(({ metadata }) => metadata.name));
  const hasPlatform = all.state !== 'ready' || [...matched].some(isPlatformNamespace);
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
