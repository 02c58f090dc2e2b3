import { consolePath } from '../../cluster/console-paths';
import { API_RESOURCES } from '../../cluster/kinds';
import type { ClusterOperator } from '../../cluster/objects';
import { workloadNamespaces } from '../../diagnosis/detect/operator/evidence';
import { missingIn } from '../../diagnosis/reader';
import type { OperatorStatus } from '../../update/operators';
import type { Diagnosis } from '../diagnose';
import { drawerReader, readOperatorDetails } from '../needed-queries';
import { conditionStatements, type Entries, eventStatements, type Statement, toEntries } from './entries';
import { podEntries, type PodEntry } from './pod-entries';

export interface OperatorDetails {
  runLevel: string;
  namespaces: string[];
  pods: Entries<PodEntry>;
  conditions: Statement[];
  warnings: Entries<Statement>;
  versions: { name: string; version: string }[];
  related: { type: string; name: string; path: string | undefined }[];
}

type RelatedObject = NonNullable<NonNullable<ClusterOperator['status']>['relatedObjects']>[number];

/** A related object names its resource but not its kind or version, so only the kinds that we read get a link. */
function relatedEntry(related: RelatedObject): OperatorDetails['related'][number] {
  const { group = '', resource, namespace, name } = related;
  const match = Object.entries(API_RESOURCES).find(
    ([, api]) => api.group === group && api.plural === resource,
  );
  const kind = resource === 'namespaces' ? 'Namespace' : match?.[0];
  return {
    type: [resource, group].filter(Boolean).join('.'),
    name: [namespace, name].filter(Boolean).join('/'),
    path: kind && name ? consolePath({ kind, name, namespace }) : undefined,
  };
}

export function operatorDetails(status: OperatorStatus, diagnosis: Diagnosis): OperatorDetails {
  const { t } = diagnosis;
  const { operator, level, deploymentRef } = status;
  const { pods, podResults, warnings } = readOperatorDetails(status, drawerReader(diagnosis));
  return {
    runLevel: deploymentRef ? String(level) : t('{{level}} (assumed)', { level }),
    namespaces: workloadNamespaces(status),
    pods: toEntries(podEntries(pods, diagnosis), missingIn(...podResults), t),
    conditions: conditionStatements(operator),
    warnings: toEntries(eventStatements(warnings.flatMap(({ items }) => items)), missingIn(...warnings), t),
    versions: operator.status?.versions ?? [],
    related: (operator.status?.relatedObjects ?? []).map(relatedEntry),
  };
}
