import { uniqueBy } from '../shared/ordering';
import type { ClusterObject } from './objects';

/** Names an object, of any kind. */
export interface Resource {
  kind: string;
  name: string;
  namespace?: string;
}

type OwnerReference = NonNullable<ClusterObject['metadata']['ownerReferences']>[number];

export const resourceKey = ({ kind, namespace = '', name }: Resource): string =>
  `${kind}/${namespace}/${name}`;

export const resourceOf = (kind: string, { metadata: { name, namespace } }: ClusterObject): Resource => ({
  kind,
  name,
  ...(namespace && { namespace }),
});

export const nodeResource = ({ name }: { name: string }): Resource => ({ kind: 'Node', name });
export const poolResource = ({ name }: { name: string }): Resource => ({ kind: 'MachineConfigPool', name });
export const operatorResource = ({ name }: { name: string }): Resource => ({ kind: 'ClusterOperator', name });

export const VERSION_RESOURCE: Resource = { kind: 'ClusterVersion', name: 'version' };

export const isSameResource = (a: Resource | undefined, b: Resource): boolean =>
  a?.name === b.name && a.kind === b.kind && a.namespace === b.namespace;

export const ofKind = (all: readonly Resource[], kind: string): Resource[] =>
  all.filter((one) => one.kind === kind);

export const qualifiedName = ({ name, namespace }: Resource): string =>
  namespace ? `${namespace}/${name}` : name;

/** Its controller, or else its first owner, since not every Operator marks itself as the controller. */
export const ownerOf = ({ metadata: { ownerReferences: all } }: ClusterObject): OwnerReference | undefined =>
  all?.find(({ controller }) => controller) ?? all?.[0];

export const kindAndName = ({ kind, name }: Resource): Record<'kind' | 'name', string> => ({ kind, name });

export const namespaceOf = ({ metadata }: ClusterObject): string => metadata.namespace ?? '';

/** For objects of one kind, which several lists may have in common. */
export const distinctObjects = <T extends ClusterObject>(objects: readonly T[]): T[] =>
  uniqueBy(objects, (object) => `${namespaceOf(object)}/${object.metadata.name}`);
