import { keptFields } from '../cluster/kept-fields';
import type { ClusterObject, Node } from '../cluster/objects';
import type { Query } from '../cluster/query';

export type Failure = 'forbidden' | 'absent' | 'failed';

/** What one of the console's hooks says at one moment. After a failure, `items` are the last that it had. */
export interface Delivery {
  items: readonly ClusterObject[];
  /** True from the first page of a list on. */
  loaded: boolean;
  failure: Failure | null;
}

export const NOTHING_YET: Delivery = { items: [], loaded: false, failure: null };

export function failureOf(error: unknown): Failure | null {
  if (!error) return null;
  const { code, name, message } = error as { code?: number; name?: string; message?: string };
  if (code === 403) return 'forbidden';
  // A minified console may rename the error's class.
  const hasNoModel = name === 'NoModelError' || message === 'Model does not exist';
  return code === 404 || hasNoModel ? 'absent' : 'failed';
}

const isClusterObject = (data: unknown): data is ClusterObject =>
  typeof data === 'object' && data !== null && 'metadata' in data;

const lightNodes = new WeakMap<Node, Node>();

/** The list of images is most of a node, and a view that is seconds old would keep it for each replaced one. */
function withoutImages(node: Node): Node {
  if (!node.status || !('images' in node.status)) return node;
  let light = lightNodes.get(node);
  if (!light)
    lightNodes.set(node, (light = { ...node, status: { ...node.status, images: undefined } } as Node));
  return light;
}

/** The objects in a watch hook's data, which for a named object starts as `{}` and may be null. */
export function deliveredItems({ kind }: Query, data: unknown): readonly ClusterObject[] {
  const items = Array.isArray(data) ? (data as ClusterObject[]) : [data].filter(isClusterObject);
  if (kind === 'Node') return items.map(withoutImages);
  // A MachineConfig holds the pull secret. Other objects stay the console's own, which costs no memory.
  return kind === 'MachineConfig' ? items.map((item) => keptFields(kind, item)) : items;
}
