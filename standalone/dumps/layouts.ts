// Where must-gather, `oc adm inspect` and Insights archives keep what we need. Nothing else in them is opened.
import { API_KINDS, API_RESOURCES, DEFINITIONS, type Kind, KINDS } from '../../src/cluster/kinds';
import { MACHINE_CONFIG_NAMESPACE } from '../../src/cluster/queries';

/** `gather` is the layout that must-gather and `oc adm inspect` share. */
export type Layout = 'gather' | 'insights';

/** What a file's path says that it holds. */
export interface Place {
  layout: Layout;
  kind: Kind;
  namespace?: string;
  name?: string;
  /** Set for a pod's log that may have drain errors, which are turned into events. */
  logOfPod?: string;
}

const GATHER_ROOT =
  /(?<=^|\/)(cluster-scoped-resources|(audit|host_service|network)_logs|namespaces\/[^/]+\/(core|apps|pods|policy|batch|[^/]+\.(io|com)))\//;
const INSIGHTS_ROOT = /(?<=^|\/)(config\/(clusteroperator|node)\/|insights-operator\/gathers\.json$)/;

const GATHER_OBJECTS =
  /(?:^|\/)(?:cluster-scoped-resources|namespaces\/([^/]+))\/([^/]+\/[^/.]+)(?:\/([^/]+))?\.(?:ya?ml|json)$/;
const GATHER_LOG = /\/pods\/((machine-config-(?:controller|daemon))-[^/]+)\/\2\/\2\/logs\/current\.log$/;
const INSIGHTS_LOG = /\/logs\/((machine-config-(?:controller|daemon))-[^/]+)\/\2_current\.log$/;

const KIND_IN_FOLDER = new Map(
  API_KINDS.map((kind) => [`${API_RESOURCES[kind].group || 'core'}/${API_RESOURCES[kind].plural}`, kind]),
);

function pathPattern(template: string, extension: string): RegExp {
  const source = template
    .replace('*', '[^/]+')
    .replace('{namespace}', '(?<namespace>[^/.]+)')
    .replace('{name}', '(?<name>[^/]+)')
    .replace('{name}', String.raw`\k<name>`);
  return new RegExp(`(?:^|/)${source}${extension}$`);
}

// Old Insights archives have no extensions.
const EXTENSIONS = { gather: String.raw`\.(?:ya?ml|json)`, insights: String.raw`(?:\.json)?` };

const OWN_PATHS = (['gather', 'insights'] as const).flatMap((layout) =>
  KINDS.flatMap((kind) =>
    (DEFINITIONS[kind].dumps?.[layout] ?? []).map((path) => ({
      layout,
      kind,
      pattern: pathPattern(path, EXTENSIONS[layout]),
    })),
  ),
);

/** ConfigMaps may hold anything, so only those in their definition's scopes are opened or kept. A path shows no labels. */
export const isInScope = (kind: Kind, namespace?: string, name?: string, labels?: object): boolean =>
  kind !== 'ConfigMap' ||
  (DEFINITIONS[kind].scopes ?? []).some(
    (scope) =>
      scope.namespace === namespace &&
      (scope.withLabel ? !labels || scope.withLabel in labels : scope.name === (name ?? scope.name)),
  );

/** Whether an object's YAML has a label that every query excludes, as OLM's many large copies do. */
export const isNeverAsked = (kind: Kind, yaml: Buffer): boolean =>
  kind !== 'Alert' &&
  (DEFINITIONS[kind].scopes ?? [{}]).every(
    ({ withoutLabel }) => withoutLabel && yaml.includes(`\n    ${withoutLabel}: `),
  );

function objectsPlace(path: string): Place | undefined {
  const [, namespace, folder = '', name] = GATHER_OBJECTS.exec(path) ?? [];
  const listed = KIND_IN_FOLDER.get(folder);
  if (listed)
    return isInScope(listed, namespace, name)
      ? { layout: 'gather', kind: listed, namespace, name }
      : undefined;
  for (const { layout, kind, pattern } of OWN_PATHS) {
    const match = pattern.exec(path);
    if (match) return { layout, kind, ...match.groups };
  }
  return undefined;
}

export function placeOf(anyCasePath: string): Place | undefined {
  const path = anyCasePath.toLowerCase();
  const gatherLog = GATHER_LOG.exec(path);
  const [, logOfPod] = gatherLog ?? INSIGHTS_LOG.exec(path) ?? [];
  if (logOfPod === undefined) return objectsPlace(path);
  return {
    layout: gatherLog ? 'gather' : 'insights',
    kind: 'Event',
    namespace: MACHINE_CONFIG_NAMESPACE,
    logOfPod,
  };
}

/** If the path is typical of a must-gather or an Insights archive, returns that layout and the dump's top folder. */
export function rootOf(anyCasePath: string): { layout: Layout; folder: string } | undefined {
  const path = anyCasePath.toLowerCase();
  const gather = GATHER_ROOT.exec(path);
  const match = gather ?? INSIGHTS_ROOT.exec(path);
  return match ? { layout: gather ? 'gather' : 'insights', folder: path.slice(0, match.index) } : undefined;
}

const HIDDEN = /(^|\/)\.[^/.]/;
const TOOL_FOLDERS = /(^|\/)(\.git|__MACOSX)(\/|$)/;
const CONTAINER_LOGS = /(^|\/)namespaces\/[^/]+\/pods\/(?!machine-config-)[^/]+\/[^/]+$/;
const DOCUMENTS = /\.(md|html?|adoc|rst)$/i;

export const isHidden = (path: string): boolean => HIDDEN.test(path);

export const isToolFolder = (path: string): boolean => TOOL_FOLDERS.test(path);

export const isSkippedFolder = (path: string): boolean => isToolFolder(path) || CONTAINER_LOGS.test(path);

/** Documents and hidden files are skipped, since objects in them are likely to be examples or old copies. */
export const isLeftOut = (path: string): boolean => isHidden(path) || DOCUMENTS.test(path);
