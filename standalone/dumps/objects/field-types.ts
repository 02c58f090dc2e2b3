import type { Kind, ObjectOf } from '../../../src/cluster/kinds';
import { PAST_TIME_FIELDS } from './timestamps';

export type FieldType =
  | 'text'
  | 'time'
  | 'status'
  | 'number'
  | 'boolean'
  | 'numberOrText'
  | 'texts'
  | 'textMap'
  | 'record'
  | 'records';

/** The names of all fields below T that hold something other than text. */
type NonTextField<T> = T extends readonly (infer Item)[]
  ? NonTextField<Item>
  : T extends object
    ? string extends keyof T
      ? never
      : { [F in keyof T]-?: (NonNullable<T[F]> extends string ? never : F) | NonTextField<T[F]> }[keyof T]
    : never;

const all = <Name extends string>(type: FieldType, names: Name[]): Record<Name, FieldType> =>
  Object.fromEntries(names.map((name) => [name, type])) as Record<Name, FieldType>;

// The compiler holds this table to objects.ts: a field that is added there and is not text must be added here.
const TYPES: Record<NonTextField<ObjectOf[Kind]>, FieldType> = {
  ...all('number', [
    'availableReplicas',
    'currentHealthy',
    'desiredHealthy',
    'desiredNumberScheduled',
    'disruptionsAllowed',
    'exitCode',
    'expectedPods',
    'generation',
    'machineCount',
    'numberUnavailable',
    'observedGeneration',
    'replicas',
    'restartCount',
    'updatedMachineCount',
    'updatedNumberScheduled',
  ]),
  ...all('boolean', ['controller', 'force', 'paused', 'ready', 'unmanaged', 'unschedulable', 'verified']),
  ...all('numberOrText', ['maxUnavailable', 'minAvailable']),
  ...all('texts', ['finalizers', 'values']),
  ...all('textMap', ['annotations', 'data', 'labels', 'matchLabels']),
  ...all('record', [
    'configuration',
    'configVersion',
    'desired',
    'desiredUpdate',
    'involvedObject',
    'lastState',
    'machineConfig',
    'machineConfigPool',
    'machineOSConfig',
    'metadata',
    'nodeInfo',
    'nodeSelector',
    'release',
    'running',
    'selector',
    'spec',
    'state',
    'status',
    'template',
    'terminated',
    'waiting',
  ]),
  ...all('records', [
    'availableUpdates',
    'conditionalUpdates',
    'conditions',
    'containers',
    'containerStatuses',
    'history',
    'initContainerStatuses',
    'matchExpressions',
    'overrides',
    'ownerReferences',
    'relatedObjects',
    'risks',
    'taints',
    'versions',
  ]),
};

const BY_NAME = new Map<string, FieldType>([
  ...Object.entries(TYPES),
  ...Object.entries(all('time', [...PAST_TIME_FIELDS, 'deletionTimestamp'])),
]);

/** Names that mean something else in one place. */
const BY_PARENT = new Map<string, FieldType>([
  ['conditions.status', 'status'],
  ['configVersion.desired', 'text'],
  ['history.state', 'text'],
]);

export const fieldType = (parent: string, field: string): FieldType =>
  BY_PARENT.get(`${parent}.${field}`) ?? BY_NAME.get(field) ?? 'text';

/** The text fields that objects.ts does not mark as optional, by the name of their parent. */
export const REQUIRED_FIELDS = new Map([
  ['conditions', ['type', 'status']],
  ['containers', ['name']],
  ['containerStatuses', ['name']],
  ['initContainerStatuses', ['name']],
  ['matchExpressions', ['key', 'operator']],
  ['overrides', ['kind', 'name']],
  ['ownerReferences', ['kind', 'name']],
  ['relatedObjects', ['resource', 'name']],
  ['risks', ['name']],
  ['taints', ['key']],
  ['versions', ['name', 'version']],
]);
