// Where must-gather, `oc adm inspect` and Insights archives keep what we need. Nothing else in them is opened.
import { API_RESOURCES, type ApiKind, type Kind } from '../../src/cluster/kinds';
import { ADMIN_ACKS, ADMIN_GATES, MACHINE_CONFIG_NAMESPACE } from '../../src/cluster/queries';

/** `gather` is the layout that must-gather and `oc adm inspect` share. */
export type Layout = 'gather' | 'insights';

/** What a file's path says that it holds. */
export interface Place {
  layout: Layout;
  kind: Kind;
  namespace?: string;
  name?: string;
  /** Set for a log that tells of drains, which becomes events. */
  logOfPod?: string;
}

const GATHER_ROOT =
  /(?<=^|\/)(cluster-scoped-resources|(audit|host_service|network)_logs|namespaces\/[^/]+\/(core|apps|pods|policy|batch|[^/]+\.(io|com)))\//;
const INSIGHTS_ROOT = /(?<=^|\/)(config\/(clusteroperator|node)\/|insights-operator\/gathers\.json$)/;

const GATHER_OBJECTS =
  /(?:^|\/)(?:cluster-scoped-resources|namespaces\/([^/]+))\/([^/]+\/[^/.]+)(?:\/([^/]+))?\.(?:ya?ml|json)$/;
const GATHER_POD = /(?:^|\/)namespaces\/([^/]+)\/pods\/([^/]+)\/\2\.ya?ml$/;
const GATHER_ALERTS = /(?:^|\/)monitoring\/prometheus\/rules\.json$/;
const GATHER_LOG = /\/pods\/((machine-config-(?:controller|daemon))-[^/]+)\/\2\/\2\/logs\/current\.log$/;
const INSIGHTS_LOG = /\/logs\/((machine-config-(?:controller|daemon))-[^/]+)\/\2_current\.log$/;

const KIND_IN_FOLDER = new Map(
  Object.entries(API_RESOURCES).map(([kind, { group, plural }]) => [
    `${group || 'core'}/${plural}`,
    kind as ApiKind,
  ]),
);

const INSIGHTS_FILES = Object.entries({
  ClusterVersion: 'config/version',
  Infrastructure: 'config/infrastructure',
  ClusterOperator: 'config/clusteroperator/[^/]+',
  Node: 'config/node/[^/]+',
  MachineConfigPool: 'config/machineconfigpools/[^/]+',
  MachineConfig: 'config/machineconfigs/[^/]+',
  PodDisruptionBudget: 'config/pdbs/(?:([^/]+)/)?[^/]+',
  Pod: 'config/pod/([^/]+)/[^/]+',
  Event: 'events/([^/.]+)',
  Alert: 'config/alerts',
} satisfies Partial<Record<Kind, string>>).map(
  ([kind, path]) => [kind as Kind, new RegExp(`(?:^|/)${path}(?:\\.json)?$`)] as const,
);

export const isNeededConfigMap = (namespace?: string, name?: string): boolean =>
  [ADMIN_GATES, ADMIN_ACKS].some(
    (query) => query.namespace === namespace && query.name === (name ?? query.name),
  );

function gatherPlace(path: string): Place | undefined {
  const layout = 'gather';
  if (GATHER_ALERTS.test(path)) return { layout, kind: 'Alert' };
  const pod = GATHER_POD.exec(path);
  if (pod) return { layout, kind: 'Pod', namespace: pod[1], name: pod[2] };
  const [, namespace, folder = '', name] = GATHER_OBJECTS.exec(path) ?? [];
  const kind = KIND_IN_FOLDER.get(folder);
  if (!kind || (kind === 'ConfigMap' && !isNeededConfigMap(namespace, name))) return undefined;
  return { layout, kind, namespace, name };
}

function insightsPlace(path: string): Place | undefined {
  for (const [kind, pattern] of INSIGHTS_FILES) {
    const match = pattern.exec(path);
    if (match) return { layout: 'insights', kind, namespace: match[1] };
  }
  return undefined;
}

export function placeOf(anyCasePath: string): Place | undefined {
  const path = anyCasePath.toLowerCase();
  const gatherLog = GATHER_LOG.exec(path);
  const [, logOfPod] = gatherLog ?? INSIGHTS_LOG.exec(path) ?? [];
  if (logOfPod === undefined) return gatherPlace(path) ?? insightsPlace(path);
  return {
    layout: gatherLog ? 'gather' : 'insights',
    kind: 'Event',
    namespace: MACHINE_CONFIG_NAMESPACE,
    logOfPod,
  };
}

/** The dump whose presence this path gives away: its layout and the folder at its top. */
export function rootOf(anyCasePath: string): { layout: Layout; folder: string } | undefined {
  const path = anyCasePath.toLowerCase();
  const gather = GATHER_ROOT.exec(path);
  const match = gather ?? INSIGHTS_ROOT.exec(path);
  return match ? { layout: gather ? 'gather' : 'insights', folder: path.slice(0, match.index) } : undefined;
}

const HIDDEN = /(^|\/)(\.[^/.]|__MACOSX(\/|$))/;
const SECRETS = /(^|[/_-])secrets?(\.[^/]*)?$|(^|\/)secrets\/[^/]+$/i;
const CONTAINER_LOGS = /(^|\/)namespaces\/[^/]+\/pods\/(?!machine-config-)[^/]+\/[^/]+$/;
const DOCUMENTS = /\.(md|html?|adoc|rst)$/i;

export const isHidden = (path: string): boolean => HIDDEN.test(path);

export const isSkippedFolder = (path: string): boolean => isHidden(path) || CONTAINER_LOGS.test(path);

/** Whether a file outside any layout may be opened. Notes may quote objects, but are not the cluster's word. */
export const mayHoldObjects = (path: string): boolean => !SECRETS.test(path) && !DOCUMENTS.test(path);
