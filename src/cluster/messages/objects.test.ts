import { expect, it } from 'vitest';
import { objectsNamedIn, slowDisksIn } from './objects';

it.each([
  ['could not apply (apps/v1, Kind=DaemonSet) openshift-a/b: invalid', 'DaemonSet', 'openshift-a', 'b'],
  [
    'could not apply (admissionregistration.k8s.io/v1, Kind=ValidatingWebhookConfiguration) /a.b: no',
    'ValidatingWebhookConfiguration',
    undefined,
    'a.b',
  ],
  ['DaemonSet "/openshift-a/b" rollout is not making progress', 'DaemonSet', 'openshift-a', 'b'],
  ['waiting for DeploymentRollout of openshift-a/b: deadline', 'Deployment', 'openshift-a', 'b'],
  ['error in \\"openshift-a/b\\" ConfigMap', 'ConfigMap', 'openshift-a', 'b'],
  ['failed to update configmap/b -n openshift-a: no', 'ConfigMap', 'openshift-a', 'b'],
  ['deployment/b.openshift-a: 1/3 pods have been updated', 'Deployment', 'openshift-a', 'b'],
  ['secrets "b" not found', 'Secret', undefined, 'b'],
])('finds the object in: %s', (message, kind, namespace, name) => {
  expect(objectsNamedIn(message)).toEqual([{ kind, namespace, name }]);
});

it.each([
  'The deployment has not completed',
  'deployment 1/3 ready',
  'Get "https://a/api/v1/namespaces/b/configmaps/c": EOF',
])('finds none in: %s', (message) => {
  expect(objectsNamedIn(message)).toEqual([]);
});

it('finds the slow etcd members', () => {
  expect(slowDisksIn('disk metrics are: etcd-a=0.007,etcd-b.example.com=3.48,etcd-c=2.9.')).toEqual([
    'b.example.com',
    'c',
  ]);
});
