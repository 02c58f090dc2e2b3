import { firingAlerts, hasAllAlerts } from '../../../src/cluster/alerts';
import { keptFields } from '../../../src/cluster/kept-fields';
import { API_RESOURCES, DEFINITIONS, isKind, type Kind } from '../../../src/cluster/kinds';
import type { ClusterObject } from '../../../src/cluster/objects';
import type { DrainError } from '../drain-log';
import { isInScope, type Place } from '../layouts';
import type { Copy } from './copies';
import { misspeltKind } from './kind-hints';
import { isRaw, type Raw } from './raw';
import { type SavedStates, savedStates } from './saved-states';
import { heartbeatOf, newestTime } from './timestamps';
import { wellFormed } from './well-formed';

/** What one file holds. */
export interface Contents {
  copies: Copy[];
  /** Kinds of which it has a list, though that may be empty. */
  listedKinds: Set<Kind>;
  hasList?: boolean;
  /** Kinds of which some objects or fields could not be read. */
  damagedKinds: Set<Kind>;
  /** Whether it is Kubernetes data at all, of whatever kinds. */
  isData: boolean;
  /** Why it could not be read to its end. */
  fault?: string;
  /** The first flaw in an object of a file that could be read. */
  flaw?: string;
  /** The drain errors, if the file has a log in it. */
  drainErrors?: DrainError[];
  saved?: SavedStates;
  /** The capture time that it records. */
  capturedAt?: number;
}

export const noContents = (): Contents => ({
  copies: [],
  listedKinds: new Set(),
  damagedKinds: new Set(),
  isData: false,
});

/** Other groups have kinds of the same name: config.openshift.io has a Node. */
function isOurs(kind: Kind, apiVersion: unknown): boolean {
  if (typeof apiVersion !== 'string' || apiVersion === '') return true;
  const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
  return group === (kind === 'Alert' ? 'update-status-plugin' : API_RESOURCES[kind].group);
}

function flawed(contents: Contents, kind: Kind, flaw: string): void {
  contents.damagedKinds.add(kind);
  contents.flaw ??= flaw;
}

export function addObject(contents: Contents, raw: unknown, usualKind?: string): void {
  const kind = (isRaw(raw) && raw.kind) || usualKind;
  if (typeof kind !== 'string') return;
  contents.isData = true;
  const meant = misspeltKind(kind);
  if (meant) return flawed(contents, meant, `has the kind "${kind}" for ${meant}`);
  if (!isKind(kind) || (isRaw(raw) && !isOurs(kind, raw.apiVersion))) return;
  if (!isRaw(raw) || !isRaw(raw.metadata)) return flawed(contents, kind, `has something that is no ${kind}`);

  const wrongFields: string[] = [];
  const typed = wellFormed(DEFINITIONS[kind].schema, raw, (field) => wrongFields.push(field));
  const object = keptFields(kind, typed as ClusterObject);
  const { name, namespace, labels = {} } = object.metadata;
  if (!name) return flawed(contents, kind, `has a ${kind} without a name`);
  if (!isInScope(kind, namespace, name, labels)) return;
  if (wrongFields[0]) flawed(contents, kind, `has a wrong value for ${wrongFields[0]} in ${kind} ${name}`);
  // A parsed string is a slice of its file's text, and would keep all of that in memory.
  const copy: Copy = {
    kind,
    object: JSON.parse(JSON.stringify(object)) as ClusterObject,
    newestTime: newestTime(raw),
  };
  if (kind === 'Node') copy.heartbeat = heartbeatOf(raw);
  contents.copies.push(copy);
}

function isAlertReply(document: unknown): boolean {
  if (Array.isArray(document))
    return document.some((item) => isRaw(item) && isRaw(item.labels) && !item.kind);
  const data = isRaw(document) && !document.kind && document.data;
  return isRaw(data) && ('alerts' in data || 'groups' in data);
}

function addAlerts(contents: Contents, reply: unknown): void {
  contents.isData = true;
  contents.hasList = true;
  contents.listedKinds.add('Alert');
  if (!hasAllAlerts(reply)) flawed(contents, 'Alert', 'is a reply with warnings or without data');
  try {
    for (const alert of firingAlerts(reply)) addObject(contents, alert);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    flawed(contents, 'Alert', 'is not a reply of Prometheus or Alertmanager');
  }
}

/** Insights keeps only a few fields of an event, and no name. */
const namedEvent = (item: unknown, index: number): unknown =>
  isRaw(item) ? { metadata: { name: `insights-${index}`, namespace: item.namespace }, ...item } : item;

function addList(contents: Contents, list: Raw, place: Place | undefined, hintedKinds: Kind[]): void {
  if (list.updateStatus !== undefined) {
    contents.saved = savedStates(list.updateStatus);
    contents.capturedAt = contents.saved.capturedAt;
  }
  const listedKind = (typeof list.kind === 'string' && list.kind.replace(/List$/, '')) || undefined;
  const kind = listedKind ?? place?.kind;
  // PowerShell and XML tools turn a list of one into its item.
  let items: unknown[] = [list.items ?? []].flat();
  if (place?.layout === 'insights' && kind === 'Event') items = items.map(namedEvent);
  // oc writes a list's own `kind` after its items, and YAML that is cut off before it still parses.
  if (list.apiVersion && !list.kind) {
    contents.fault = 'is cut off: its list does not end with a kind';
    items = items.slice(0, -1);
  }
  if (list.kind) contents.isData = true;
  if (listedKind && !(isKind(listedKind) && isOurs(listedKind, list.apiVersion))) return;
  contents.hasList = true;
  const start = contents.copies.length;
  for (const item of items) addDocument(contents, item, kind === place?.kind ? place : undefined, [], kind);
  for (const copy of contents.copies.slice(start)) copy.list ??= start;

  const kinds = kind && isKind(kind) ? [kind] : hintedKinds;
  if (items.length === 0 && !contents.saved) for (const empty of kinds) contents.listedKinds.add(empty);
  const nextPage = isRaw(list.metadata) && list.metadata.continue;
  if (nextPage) for (const cut of kinds) flawed(contents, cut, 'holds only one page of a longer list');
}

/** Takes in one parsed document: an object, a list of them in any form, or a reply with alerts. */
export function addDocument(
  contents: Contents,
  document: unknown,
  place: Place | undefined,
  hintedKinds: Kind[],
  usualKind: string | undefined = place?.kind,
): void {
  if (isAlertReply(document)) addAlerts(contents, document);
  else if (Array.isArray(document)) addList(contents, { items: document }, place, hintedKinds);
  else if (isRaw(document) && 'items' in document) addList(contents, document, place, hintedKinds);
  else addObject(contents, document, usualKind);
}
