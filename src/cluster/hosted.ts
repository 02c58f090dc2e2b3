// On a hosted cluster, the control plane, most operators and the node updates all run on the management cluster.
import type { Resource } from './resource';
import { RELEASE_OPERATORS } from './run-levels';
import { isPlatformNamespace } from './safeguards';

/** The object on the management cluster that stands for a part of a hosted one. */
export type Host = 'HostedCluster' | 'NodePool';

const RUN_IN_GUEST = new Set([
  'console',
  'insights',
  'kube-storage-version-migrator',
  'monitoring',
  'openshift-samples',
  'service-ca',
]);
const CONTROL_PLANE_DEPLOYMENTS = new Set<string | undefined>([
  'cluster-version-operator',
  ...[...RELEASE_OPERATORS].flatMap(([name, { deployment }]) =>
    RUN_IN_GUEST.has(name) ? [] : deployment.name,
  ),
]);
const CONTROL_PLANE_NAMESPACE =
  /^openshift-(cluster-version|etcd|(kube-|oauth-)?apiserver|authentication|(kube-)?controller-manager|kube-scheduler)$/;
const NODE_POOL_NAMESPACE = /^openshift-machine-(config-operator|api)$/;
const NODE_POOL_KIND = /^machine(config(pool|node)?|os(build|config)|set|healthcheck)?s?(\.|$)/i;

/** Undefined for what a hosted cluster has itself. The kind may be in any form that `oc` takes. */
export function hostOf({ kind = '', namespace = '', name }: Partial<Resource>): Host | undefined {
  if (NODE_POOL_KIND.test(kind) || NODE_POOL_NAMESPACE.test(namespace)) return 'NodePool';
  const isOperator =
    kind === 'Deployment' && isPlatformNamespace(namespace) && CONTROL_PLANE_DEPLOYMENTS.has(name);
  return isOperator || CONTROL_PLANE_NAMESPACE.test(namespace) ? 'HostedCluster' : undefined;
}
