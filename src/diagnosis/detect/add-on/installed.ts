// Which add-ons the cluster has.
import type { ObjectOf } from '../../../cluster/kinds';
import { ORIGINAL_CSVS } from '../../../cluster/queries';
import { isPreflight, type MissingData, missingIn, type Reader } from '../../reader';
import { withoutRequiring } from '../detector';

/** By an add-on's kind, what the names of its ClusterServiceVersions and of its labels on nodes hold. */
const SIGNS = {
  CephCluster: /^(ocs|odf|rook-ceph)-operator\.|^cluster\.ocs\.openshift\.io\//,
  Module: /^kernel-module-management\.|^kmm\.node\.kubernetes\.io\//,
};

interface AddOnObjects<T> {
  items: readonly T[];
  missing: MissingData[];
  /** Nothing suggests that the cluster has the add-on. */
  isAbsent: boolean;
}

export const isAddOnKind = (kind: string): kind is keyof typeof SIGNS => Object.hasOwn(SIGNS, kind);

/** The API server refuses a kind before it says that there is none, and a dump may only have left it out. */
export function readAddOnObjects<K extends keyof typeof SIGNS>(
  kind: K,
  reader: Reader,
): AddOnObjects<ObjectOf[K]> {
  const { ask, update } = withoutRequiring(reader);
  const result = ask({ kind, listOnly: true }, isPreflight(reader));
  const csvs = ask(ORIGINAL_CSVS, isPreflight(reader));
  const { items, state } = result;
  const isSign = (name: string): boolean => SIGNS[kind].test(name);
  const isAbsent =
    items.length === 0 &&
    (state === 'absent' || state === 'ready' || (state !== 'loading' && csvs.state === 'ready')) &&
    !csvs.items.some(({ metadata }) => isSign(metadata.name)) &&
    !update.nodes.some(({ node }) => Object.keys(node.metadata.labels ?? {}).some(isSign));
  return { items, missing: missingIn(result), isAbsent };
}
