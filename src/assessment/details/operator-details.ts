import { consolePath } from '../../cluster/console-paths';
import { API_RESOURCES } from '../../cluster/kinds';
import type { ClusterOperator } from '../../cluster/objects';
import { readOperatorDetails } from '../../evidence/focus';
import { gapsIn } from '../../evidence/reader';
import type { OperatorStatus } from '../../update/operators';
import type { Diagnosis } from '../diagnose';
import { conditionStatements, type Entries, toEntries, eventStatements, type Statement } from './entries';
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
  const { operator, level, home } = status;
  const { namespaces, pods, podReadings, warnings } = readOperatorDetails(status, diagnosis).facts;
  return {
    runLevel: home ? String(level) : t('{{level}} (assumed)', { level }),
    namespaces,
    pods: toEntries(podEntries(pods, diagnosis), gapsIn(...podReadings), t),
    conditions: conditionStatements(operator),
    warnings: toEntries(eventStatements(warnings.flatMap(({ items }) => items)), gapsIn(...warnings), t),
    versions: operator.status?.versions ?? [],
    related: (operator.status?.relatedObjects ?? []).map(relatedEntry),
  };
}
