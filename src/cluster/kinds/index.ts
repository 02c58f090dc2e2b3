// What follows from the definitions. To add a kind, define it in one of the files that all.ts lists.
import * as all from './all';
import type { ApiDefinition, ApiResource, Definition, ObjectFrom } from './definition';

export type Kind = keyof typeof all;

/** Every kind but Alert, which comes from Prometheus. */
export type ApiKind = Exclude<Kind, 'Alert'>;

export type ObjectOf = { [K in Kind]: ObjectFrom<(typeof all)[K]> };

export const DEFINITIONS: Record<ApiKind, ApiDefinition> & { Alert: Definition } = { ...all };

export const KINDS = (Object.keys(DEFINITIONS) as Kind[]).sort();

export const API_KINDS = KINDS.filter((kind) => kind !== 'Alert');

/** All that the plugin ever reads from the API server. */
export const API_RESOURCES = Object.fromEntries(
  API_KINDS.map((kind) => [kind, DEFINITIONS[kind].resource]),
) as Record<ApiKind, ApiResource>;

export const isApiKind = (kind: string): kind is ApiKind => Object.hasOwn(API_RESOURCES, kind);

export const isKind = (kind: string): kind is Kind => kind === 'Alert' || isApiKind(kind);

export const needsGroup = (kind: string): boolean => isApiKind(kind) && DEFINITIONS[kind].needsGroup === true;

/** As in `networks.operator.openshift.io`. */
export const resourceName = (kind: ApiKind): string =>
  [API_RESOURCES[kind].plural, API_RESOURCES[kind].group].filter(Boolean).join('.');
