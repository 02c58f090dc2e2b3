// What a ClusterOperator lists in `relatedObjects`, apart from its namespaces.
import { unique } from '../shared/ordering';
import { isApiKind } from './kinds';
import { kindNamed } from './messages/objects';
import type { ClusterOperator } from './objects';
import type { Resource } from './resource';

type Related = NonNullable<NonNullable<ClusterOperator['status']>['relatedObjects']>[number];

/** The configuration that these Operators read and do not list. */
const UNLISTED_CONFIGURATION = new Map<string, Resource>([
  ['monitoring', { kind: 'ConfigMap', namespace: 'openshift-monitoring', name: 'cluster-monitoring-config' }],
  ['authentication', { kind: 'ingresses.config.openshift.io', name: 'cluster' }],
  ['console', { kind: 'ingresses.config.openshift.io', name: 'cluster' }],
  ['kube-apiserver', { kind: 'apiservers.config.openshift.io', name: 'cluster' }],
]);

/** The cluster writes these itself. */
const NOT_SETTINGS = /^(clusteroperators|clusterversions|infrastructures)$/;

/** Kubernetes' own kinds have no conditions that tell more, and Secrets are among them. */
const customObjects = ({ status }: ClusterOperator): Related[] =>
  (status?.relatedObjects ?? []).filter(
    ({ resource, group = '' }) =>
      /^[a-z]+$/.test(resource) && /^[a-z0-9.-]+\.(openshift\.io|coreos\.com|metal3\.io)$/.test(group),
  );

const typeOf = ({ resource, group = '' }: Related): string => `${resource}.${group}`;

const namedIn = (operator: ClusterOperator, group: string): Resource[] =>
  customObjects(operator)
    .filter(
      (one) => one.group?.endsWith(group) && one.name && !one.namespace && !NOT_SETTINGS.test(one.resource),
    )
    .map((one) => ({ kind: typeOf(one), name: one.name }));

/** The object in whose status an Operator keeps the conditions that it joins into the ClusterOperator's. */
export const operatorObjectOf = (operator: ClusterOperator): Resource | undefined =>
  namedIn(operator, 'operator.openshift.io').find(({ name }) => name === 'cluster');

/** The objects through which an admin configures an Operator. */
export function configurationOf(operator: ClusterOperator): Resource[] {
  const unlisted = UNLISTED_CONFIGURATION.get(operator.metadata.name);
  return [
    ...(unlisted ? [unlisted] : []),
    ...namedIn(operator, 'config.openshift.io'),
    ...namedIn(operator, 'operator.openshift.io'),
  ];
}

/** The types, as `oc get` takes them, of what an Operator manages and the plugin does not read. */
export const unreadTypesOf = (operator: ClusterOperator): string[] =>
  unique(
    customObjects(operator)
      .filter(({ group }) => group !== 'config.openshift.io' && group !== 'monitoring.coreos.com')
      .map(typeOf)
      .filter((type) => !isApiKind(kindNamed(type))),
  );
