import { expect, it } from 'vitest';
import { linkTarget } from './link-target';

const targetOf = (link) => linkTarget(...link.split('?'));

it.each([
  ['/k8s/cluster/nodes/a.b', 'oc get nodes a.b --output=yaml', 'Node'],
  ['/k8s/cluster/namespaces/a', 'oc get namespaces a --output=yaml', 'Namespace'],
  [
    '/k8s/cluster/config.openshift.io~v1~ClusterOperator/etcd',
    'oc get clusteroperator.config.openshift.io etcd --output=yaml',
    'ClusterOperator',
  ],
  ['/k8s/ns/a/pods', 'oc get pods --namespace=a', 'Pod'],
  ['/k8s/ns/a/secrets/b', 'oc get secrets b --namespace=a --output=yaml', undefined],
  ['/k8s/ns/a/pods/b/logs?container=c', 'oc logs b --namespace=a --container=c', undefined],
  [
    '/api/kubernetes/api/v1/namespaces/a/pods/b/log?container=c&previous=true',
    'oc logs b --namespace=a --container=c --previous',
    undefined,
  ],
  ['/search/ns/a?kind=core~v1~Pod&q=app%3Detcd', 'oc get pod --namespace=a --selector=app=etcd', 'Pod'],
  ["/k8s/cluster/nodes/a'%3B%20%24(b)", String.raw`oc get nodes 'a'\''; $(b)' --output=yaml`, 'Node'],
])('%s stands for: %s', (link, command, kind) => {
  expect(targetOf(link).command).toBe(command);
  expect(targetOf(link).query?.kind).toBe(kind);
});

it.each(['/monitoring/alerts', '/k8s/cluster/nodes/%E0', '/k8s/cluster/nodes/--all'])(
  '%s has no target',
  (link) => {
    expect(targetOf(link)).toBeUndefined();
  },
);
